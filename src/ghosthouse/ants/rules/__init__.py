"""The rules of Ants, as kernels over two records: a `Board` that never changes, and a `World`."""
