"""Users' own files: decoding, tables, lists and verdicts, in and out."""
