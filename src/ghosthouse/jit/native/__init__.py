"""Compiling kernels to machine code. Only this package imports Numba."""
