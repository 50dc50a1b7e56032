"""`season`: one player's published, live and next ratings, from their own document."""

from elocalc.service.season.command import SEASON, Season, rate_season

__all__ = ["SEASON", "Season", "rate_season"]
