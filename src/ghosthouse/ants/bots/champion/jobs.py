"""The jobs that the champion gives its ants."""

JOBS = IDLE, GUARD, RAID, GATHER, SCOUT, FRONT, FOLLOW, SIEGE = range(8)
JOB_NAMES = ("idle", "guard", "raid", "food", "scout", "front", "follow", "siege")

URGENT = 1e9
"""The usefulness of a job that is not to be given up for another."""
