"""Scenes to PNG, GIF and MP4."""
