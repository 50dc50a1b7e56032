"""The DWZ of German club chess, before and after the reform of 8 June 2026.

>>> from elocalc import Game
>>> rate("1887-44", [Game(1973, "win"), Game(1905, "draw")], born=1986).new_rating
1905
>>> convert(1366), round(expected_score(86), 3)
(1634, 0.619)
"""

from elocalc.systems.dwz.curve import expected_score
from elocalc.systems.dwz.period import convert, rate

__all__ = ["convert", "expected_score", "rate"]
