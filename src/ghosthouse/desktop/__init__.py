"""The desktop host: a window, input and sound through pygame, and 3D through moderngl."""
