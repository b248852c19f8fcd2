"""Talking to bots: the contest's line protocol, from the engine's side and from a bot's."""
