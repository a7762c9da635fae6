"""The steps that the importers and the scene file's reader share."""
