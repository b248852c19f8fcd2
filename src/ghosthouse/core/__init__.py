"""What every layer shares: kernels, records, directions, events, errors and files."""
