"""What lies on the table: places, tiles, houses, and the town as a graph."""
