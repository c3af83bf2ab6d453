"""The table and the lessons in a notebook. No other package imports a Jupyter library."""
