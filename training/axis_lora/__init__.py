"""Trains and measures the gated Axis-LoRA adapter of Whenabouts."""
