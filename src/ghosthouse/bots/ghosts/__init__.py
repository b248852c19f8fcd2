"""The built-in ghost teams. `bots/catalogue.py` lists them."""
