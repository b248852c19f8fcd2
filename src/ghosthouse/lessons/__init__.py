"""Short scenes that teach how the ghosts think. They are data, played by the real rules."""
