"""The rules of each Pac-Man game. `catalogue.py` lists them, and each has a folder here."""
