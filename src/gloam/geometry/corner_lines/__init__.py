"""The lines between the corners of two squares (G4), which decide cover (G5)."""
