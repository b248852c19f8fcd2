"""Compiling kernels to machine code with Numba. This is imported only when that is needed."""
