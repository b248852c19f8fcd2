"""Turning games into pictures and sound, and those into files. Nothing here needs a display."""
