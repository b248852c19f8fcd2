"""The screens of the window. One is shown at a time."""
