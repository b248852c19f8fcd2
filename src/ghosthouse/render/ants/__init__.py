"""Pictures of Ants replays."""
