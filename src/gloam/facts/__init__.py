"""What light reaches a square, and what lies between two creatures. The caches live here."""
