"""The index: tagged text as shards of integer columns."""
