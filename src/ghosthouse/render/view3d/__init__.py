"""The 3D view: a director turns a scene into a shot, which any host can draw.

A unit is a tile. X runs right, Y up, and Z down the maze.
"""
