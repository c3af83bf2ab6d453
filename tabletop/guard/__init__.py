"""Running somebody else's code: limiting its time and its printing, and saying where it failed."""
