"""The command: parses, calls the API, prints. Heavy imports wait until a command runs."""
