"""Memetix, Daryl Tose's entry to the 2011 contest, written afresh from his account of it.

Each turn it updates its `memory`, lets points of interest spread `gravity`, marks the squares
where an ant would die in `combat`, and `moves` every ant to the best square that it can get.
"""
