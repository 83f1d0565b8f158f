"""Branches and a gate for the multilingual base model, small enough to train on one core."""
