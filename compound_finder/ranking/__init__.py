"""From entries to the list: columns, filters and order."""
