"""Every word list and rule that is particular to English."""
