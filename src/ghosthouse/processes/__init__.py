"""Running a bot in a process of its own, where it can't block or outlive its referee."""

WAKE_SECONDS = 0.25
"""The longest that one wait for a process should be, as Ctrl-C does not interrupt it on Windows."""
