"""Rating lists: games and a list of players in, the next list out, on the season engine."""
