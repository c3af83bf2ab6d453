"""Share codes: a game in a few lines of letters, which survive being mailed or read aloud."""
