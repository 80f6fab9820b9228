"""Text in, tagged tokens out."""
