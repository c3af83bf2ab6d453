"""The game in words: prompts, positions, and why a move is refused."""
