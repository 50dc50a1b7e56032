"""The limits on input, the same at every front door."""

MIN_RATING, MAX_RATING = 0, 4000
LEAST_LIKELY_RATING = 100  # a lower figure, typed for a rating, is probably a score
MIN_K, MAX_K = 1, 200
MAX_DEVIATION = 1000
MAX_GAMES = 700  # in one player's period
MAX_SEASON_GAMES = 20_000
MAX_LINK_GAMES = 200

MAX_JSON_BYTES = 256 * 1024
MAX_DOCUMENT_BYTES = 20 * 1024 * 1024  # a season, a club or an event as JSON
MAX_UPLOAD_BYTES = 20 * 1024 * 1024
MAX_UNPACKED_BYTES = 200 * 1024 * 1024
