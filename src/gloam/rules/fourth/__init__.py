"""D&D 4th edition."""
