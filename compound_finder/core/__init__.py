"""Types, arrays, errors and stored archives."""
