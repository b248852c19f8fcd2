"""State to pixels, events to sound, and both to files. Nothing here needs a display."""
