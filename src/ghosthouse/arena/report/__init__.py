"""A tournament's results as files: a site that opens offline, and tables for other programs."""
