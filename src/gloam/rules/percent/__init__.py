"""The percent Visibility system."""
