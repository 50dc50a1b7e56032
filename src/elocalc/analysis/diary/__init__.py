"""One player's own season: where they stand in each system, their targets and their titles."""
