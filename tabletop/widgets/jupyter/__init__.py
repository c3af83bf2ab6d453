"""Everything that imports a Jupyter library."""
