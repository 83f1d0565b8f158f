"""The labelled examples that the reader learns from."""
