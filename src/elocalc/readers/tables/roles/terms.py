"""The terms in which the rules describe a column."""

from enum import IntEnum, StrEnum, auto


class Holds(StrEnum):
    """What a column holds. The first group is the keys of a language's `headings`."""

    NOTHING = ""
    PLAYER = auto()
    SURNAME = auto()
    GIVEN_NAME = auto()
    RATING = auto()
    ID = auto()
    TITLE = auto()
    FEDERATION = auto()
    BORN = auto()
    K = auto()
    TEAM = auto()
    SEX = auto()
    PEAK = auto()
    GAMES_PLAYED = auto()
    GAMES = auto()
    AS_OF = auto()
    DEVIATION = auto()
    RESULT = auto()
    SECOND_RESULT = auto()
    SCORE = auto()
    POINTS = auto()
    TOTAL = auto()
    COLOUR = auto()
    DATE = auto()
    MONTH = auto()
    YEAR = auto()
    TIME = auto()
    EVENT = auto()
    ROUND = auto()
    TIME_CONTROL = auto()
    VARIANT = auto()
    KIND = auto()
    RATED = auto()
    DRAW = auto()
    FORFEIT = auto()
    REMARK = auto()
    NUMBER = auto()
    RANK = auto()

    # What its values look like, where its heading does not say so.
    LIKE_RATINGS = auto()
    LIKE_SCORES = auto()
    LIKE_DATES = auto()
    LIKE_CLOCKS = auto()
    DAY = auto()  # of the month


class Owner(StrEnum):
    """Whom a column is about."""

    UNSAID = ""
    OWN = auto()  # `My rating`
    PLAYER = auto()  # `Player's rating`
    OPPONENT = auto()
    WHITE = auto()
    BLACK = auto()
    FIRST = auto()  # `Player 1`, `Home`
    SECOND = auto()
    WINNER = auto()
    LOSER = auto()
    INITIAL = auto()  # `Elo B`, which is Black's in English and White's in French


class Strength(IntEnum):
    """How surely a column is what it seems."""

    GUESSED = 0  # from its values, or from a heading that is only partly known
    HEADED = 1
    EXACT = 2  # its heading is the role's own name
    NAMED = 3  # by the user


NAMES = (Holds.PLAYER, Holds.SURNAME)
SCORES = (Holds.RESULT, Holds.SCORE, Holds.POINTS, Holds.TOTAL)  # the likeliest result first
FACTS = (Holds.BORN, Holds.FEDERATION, Holds.ID, Holds.K, Holds.SEX, Holds.TEAM, Holds.TITLE)
SIDES = (Owner.WHITE, Owner.BLACK)
NUMBERED = (Owner.FIRST, Owner.SECOND)
LADDER = (Owner.WINNER, Owner.LOSER)
OWN = (Owner.OWN, Owner.PLAYER)
OWN_OR_UNSAID = (Owner.UNSAID, *OWN)
