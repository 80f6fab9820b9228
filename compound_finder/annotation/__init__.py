"""Lists out to be judged, and verdicts back."""
