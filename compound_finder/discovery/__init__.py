"""From noun sequences to ranked compounds."""
