"""Exporting scenes to PNG, GIF and MP4, and the OpenGL drawing that the window shares."""
