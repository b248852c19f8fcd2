"""One game from start to end: its moves, its replay, and the benchmark's games."""
