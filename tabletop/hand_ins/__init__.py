"""A class's work as it arrives: unpacking it, telling whose it is, and running it."""
