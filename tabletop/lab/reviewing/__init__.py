"""A value for every move, and the review of a game that is built on those values."""
