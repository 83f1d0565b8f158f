"""Trains the CacheGraft reader, which checks a query against a passage and marks the answer."""
