"""The four ghosts."""

GHOST_NAMES = ("blinky", "pinky", "inky", "clyde")
MAX_GHOSTS = len(GHOST_NAMES)
BLINKY, PINKY, INKY, CLYDE = range(MAX_GHOSTS)
