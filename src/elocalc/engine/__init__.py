"""The season engine: games and standings in, periods and new standings out.

`Field` rates players against each other, and `rate_month` one player against stated ratings.
Both take each player through the lists as a `Career`.
"""
