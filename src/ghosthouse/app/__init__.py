"""The app: its screens, and what they keep. It knows no host, so it needs no window."""
