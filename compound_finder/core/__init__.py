"""Types and file handling that every stage shares."""
