"""Making new mazes in the arcade's style."""
