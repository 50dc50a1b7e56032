"""Questions about one player's record: where they stand, their history, targets and titles."""
