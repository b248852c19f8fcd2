"""Reading a maze from text, and checking that it can be played."""
