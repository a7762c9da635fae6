"""The clock, and what runs by it: fuel and fire."""
