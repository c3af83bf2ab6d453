"""The game in words: prompts, positions, phases, and why a move is refused."""
