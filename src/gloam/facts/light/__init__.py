"""The light in each square: from the sky, from each source, and all together."""
