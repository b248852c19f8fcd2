"""Tournaments and comparisons between bots that can't be trusted to behave."""
