"""The 3D view. Only `painter`, `quads` and `offscreen` know of OpenGL.

A unit is a tile. X runs right, Y up, and Z down the maze.
"""
