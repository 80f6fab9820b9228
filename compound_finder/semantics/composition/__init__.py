"""Models that compose a compound's vector from its modifier's and its head's."""
