"""The model of each seat's view. It holds real values, which `views.wire` encodes."""
