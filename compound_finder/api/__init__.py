"""The public functions: a signature, a docstring and a few calls each."""
