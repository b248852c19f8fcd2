"""Mazes as graphs, and distances and paths in them."""
