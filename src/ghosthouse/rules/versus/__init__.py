"""The rules of the Ms. Pac-Man vs Ghosts contest. Start at `tick.py`, which lists the phases."""
