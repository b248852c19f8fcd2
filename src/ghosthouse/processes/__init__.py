"""Running a bot in a process of its own, where it can't block or outlive its referee."""
