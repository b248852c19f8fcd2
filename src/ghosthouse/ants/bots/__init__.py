"""The built-in Ants bots."""
