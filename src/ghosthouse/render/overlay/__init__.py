"""What the ghosts are thinking, drawn over the maze and in a panel beside it."""
