"""The sweep, which finds all that one eye sees by working outward from it through the walls."""
