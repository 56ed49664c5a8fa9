"""Words to arrays and back, and every question about a position."""
