"""Mazes as data: reading them, checking them, and laying them out for kernels."""
