"""Vectors, and how far a compound means the sum of its parts."""
