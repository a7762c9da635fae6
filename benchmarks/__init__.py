"""Times Gloam beside its peers, on generated and real maps."""
