"""Static pages that step through games. Each is complete in itself, and fetches nothing."""
