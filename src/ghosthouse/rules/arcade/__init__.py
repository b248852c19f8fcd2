"""The rules of the 1980 game. Start at `frame.py`, which lists the phases of a frame in order."""
