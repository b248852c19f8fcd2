"""The rules of the 1980 game, as kernels over one state record and one maze layout.

Start at `frame.py`, which lists a frame's phases in order. Each phase has a module of its own.
"""
