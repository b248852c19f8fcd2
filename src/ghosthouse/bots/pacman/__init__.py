"""The built-in bots that play Pac-Man. `bots/catalogue.py` lists them."""
