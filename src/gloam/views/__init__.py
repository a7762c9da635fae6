"""What one seat may know, built up from nothing."""
