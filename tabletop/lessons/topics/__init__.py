"""One module for each lesson: its own pictures, and the checks of its exercises."""
