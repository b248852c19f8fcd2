"""The app: its screens, settings and saved games.

A host, such as `desktop/`, supplies the window, input and sound. Nothing here imports one.
"""
