"""The strongest built-in bots. Each tries its moves in many imagined games, and takes the best.

The budgets are counts of such playouts and not times, so that results repeat.
"""
