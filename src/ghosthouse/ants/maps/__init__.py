"""Maps: reading, checking and generating them."""
