"""A three-voice wavetable synthesiser, and what it plays."""
