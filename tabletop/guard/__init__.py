"""Running somebody else's code: loading it, limiting its time, and saying where it failed."""
