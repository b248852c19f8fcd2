"""The overlay: the ghosts' targets and routes drawn over the maze, and a panel beside it."""
