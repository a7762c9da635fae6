"""Which squares a source lights (L3), and what it loses through openings (P2)."""
