"""Scene files: TOML that a GM writes by hand."""
