"""What a class did in a small game, beside what the theory says."""
