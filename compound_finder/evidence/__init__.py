"""Words and compounds in their context."""
