"""FIDE's two conversion tables. Scores are in hundredths."""

from bisect import bisect_left
from functools import lru_cache

# fmt: off
# Table 8.1.2: the widest difference at which the higher rated player's PD is 0.50, 0.51, ... 0.99.
PD_UPPER_BOUNDS = (
      3,  10,  17,  25,  32,  39,  46,  53,  61,  68,  # 0.50
     76,  83,  91,  98, 106, 113, 121, 129, 137, 145,  # 0.60
    153, 162, 170, 179, 188, 197, 206, 215, 225, 235,  # 0.70
    245, 256, 267, 278, 290, 302, 315, 328, 344, 357,  # 0.80
    374, 391, 411, 432, 456, 484, 517, 559, 619, 735,  # 0.90
)

# Table 8.1.1: dp for a score fraction p of 0.50, 0.51, ... 1.00. The lower half mirrors it.
DP_FROM_HALF = (
      0,   7,  14,  21,  29,  36,  43,  50,  57,  65,  # 0.50
     72,  80,  87,  95, 102, 110, 117, 125, 133, 141,  # 0.60
    149, 158, 166, 175, 184, 193, 202, 211, 220, 230,  # 0.70
    240, 251, 262, 273, 284, 296, 309, 322, 336, 351,  # 0.80
    366, 383, 401, 422, 444, 470, 501, 538, 589, 677,  # 0.90
    800,  # 1.00
)
# fmt: on


@lru_cache(maxsize=2048)
def pd(difference: int) -> int:
    """The expected score for own minus opponent's rating, with no cap."""
    above_half = bisect_left(PD_UPPER_BOUNDS, abs(difference))
    return 50 + above_half if difference >= 0 else 50 - above_half


def dp(p: int) -> int:
    """The rating difference for a score fraction from 0 to 100."""
    return DP_FROM_HALF[p - 50] if p >= 50 else -DP_FROM_HALF[50 - p]


def pd_bands() -> list[tuple[int, int | None, int]]:
    """Table 8.1.2 as printed: least and greatest difference, and the higher rated player's PD."""
    starts = (0, *(bound + 1 for bound in PD_UPPER_BOUNDS))
    return [
        (low, high, pd(low)) for low, high in zip(starts, (*PD_UPPER_BOUNDS, None), strict=True)
    ]
