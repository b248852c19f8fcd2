"""Errors, files and directions: the tools that every layer uses."""
