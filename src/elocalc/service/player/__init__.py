"""One player's games from any source, and how they join those that are already held."""
