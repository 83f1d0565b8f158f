"""Measurements of an adapter against the frozen encoder."""
