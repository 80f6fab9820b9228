"""Paths in, documents out: one small reader a format."""
