"""5th edition, by SRD 5.1 and SRD 5.2."""
