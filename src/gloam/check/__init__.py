"""The map check: leaks, loose doors, buried lights and rooms with no way in."""
