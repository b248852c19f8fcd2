"""The 3D view. The director turns a scene into a shot, a list of things that any host can draw.

A unit is a tile. X runs right, Y up, and Z down the maze. A placing is the matrix that puts a
mesh in the maze.
"""
