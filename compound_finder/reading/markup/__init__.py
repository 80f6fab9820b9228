"""Formats whose text lies in a tree of elements."""
