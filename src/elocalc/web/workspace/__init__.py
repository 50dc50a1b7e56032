"""The calculator: one player and one set of games, under five views."""
