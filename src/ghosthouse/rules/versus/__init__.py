"""The rules of the Essex contest, Ms. Pac-Man vs Ghosts, as kernels over one state record."""
