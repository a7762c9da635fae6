"""Light, vision and stealth for tabletop role-playing games."""
