"""Recording, storing, checking and stepping through games of Ants."""
