"""A time control, coded or in words, as each player's minutes for 60 moves."""

import re
from decimal import Decimal
from functools import lru_cache

from elocalc.model.languages import meaning
from elocalc.model.numbers import Number

_MOVES = 60
_PERIOD = r"(?:([0-9]{1,3})/)?([0-9]{1,7})(?:\+([0-9]{1,3}))?"
_CODED = re.compile(rf"{_PERIOD}(?::{_PERIOD})*")
_FEWEST_SECONDS = 180  # a smaller figure, as in 90+30, is minutes
# The beginnings of words, in each language.
_HOURS = r"(?:h|std|stun|or[ae]|uu?r|u\b|godz|ч)"
_MINUTES = r"(?:min|mn|m\b|'|мин|м\b)"
_SECONDS = r'(?:s(?!d|td|tun)|"|сек|с\b)'
_MOVE = "(?:move|zug|coup|jugada|movimiento|mossa|lance|zet|posuni|ruch|ход)"
_MANY_MOVES = (
    r"(?:moves|mvs?\b|mm\b|z[üu]e?ge|coups|jug|jogad|movim|mosse|zetten|lances|pos|ruch|ход)"
)
# Each step takes out counts of moves or spells one thing one way, until only times are left.
_REWRITES = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"''|″|”|“|´´|’’", '"'),
        (r"[′’´`]", "'"),
        (rf"(?<=\d),(?=\d\d? ?{_HOURS})", "."),  # 1,5 h
        (r"(?<=\d) ?½", ".5"),
        (r"\bp[ -]?(?=\d)", ""),  # Poland's P-15
        (r"\bplus\b|\binc\w*\.? ?(?=\d)|\b[db](?:elay)? ?/?(?=\d)|\|", "+"),  # inc 30, d5
        (rf"\b{_MOVE} ?(?:no\.? ?|#)?\d+(?= ?(?:$|[^\d\w'\"]|on))", ""),  # from move 1
        (
            rf"\d+(?:st|th)\b|\b1(?:\.|er|e|ª|º|°|a|-?го)? ?{_MOVE}|\d+(?:\.|e|ème) ?{_MOVE}",
            "",
        ),
        (rf"\d+ ?{_MANY_MOVES}|x ?\d+", ""),  # for 40 moves, x40
        (r"\b(\d)(?::| ?h ?)(\d\d)\b(?::00)?(?: ?h\w*)?", r"\1h \2min"),  # 1:30, 1h30
        (rf"\b[2-5]\d ?(?:/|in) ?(?=[\d.]+ ?(?:{_HOURS}|{_MINUTES}))", ""),  # 40/90 min
        (r"\b(?:[2-5]\d|sd|g)/([1-2](?:\.5)?)\b(?! ?\+)", r"\1h"),  # 40/2, SD/1
        (r"\b[2-5]\d ?(?:/|in) ?(?=[6-9]\d|1\d\d)", ""),  # 40/90
        (r"/ ?(?:3[56]|4[025])\b(?! ?[sm'\"])|(?<=['nh])/[23]0\b(?! ?[s\"])", ""),  # 90/40
        (r"(?<=\d)/(?=\d)", "+"),  # 15/10
    )
]
_IN_A_NAME = re.compile(
    r"(?<![\w+/.:-])(?:G/ ?\d{1,3}\b|(?:3|5|10|15|20|25|45|60|90)"
    r"(?:'? ?(?:[+|]| plus ) ?(?:0|2|3|5|10|15|30)\b(?![+./])|[ -]?(?:min|мин)\w*))",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d_]+")
_COLOURS = {"white": "white", "black": "black"}
_VERSUS = re.compile(r"(.*\d.*?) (?:vs?\.?|versus|gegen|contr[aeo]|tegen|kontra|против) (.*\d.*)")
_AMOUNT = re.compile(
    rf"(\+)? ?(?<![0-9])([0-9]{{1,5}}(?:\.[0-9]{{1,2}})?)[ -]?"
    rf"(?:({_HOURS})|({_MINUTES})|({_SECONDS}))?"
)


@lru_cache(maxsize=256)
def minutes(text: str, *, in_seconds: bool = False) -> Number | None:
    """None where the text gives no time. `in_seconds` settles that `60+0` is one minute."""
    text = " ".join(text[:300].lower().split())
    seconds = _coded(text, in_seconds) or _worded(text)
    if not seconds:
        return None
    return seconds // 60 if seconds % 60 == 0 else round(Decimal(seconds) / 60, 2)


def speed(text: str) -> str:
    """`blitz` from `Blitz 3+2` or `partie éclair`; nothing where no word tells it."""
    words = [text, *_WORD.findall(text)[:6]]
    return next(filter(None, (meaning("speeds", word) for word in words)), "")


def clock_in(text: str) -> str:
    """The time control in a name or a remark, as in `Friday 5+3`. `Rounds 1+2` has none."""
    found = _IN_A_NAME.search(text[:300])
    return found[0].lower().replace(" plus ", "+") if found else ""


def is_understood(text: str) -> bool:
    return not text or bool(minutes(text) or speed(text) or is_unequal(text))


@lru_cache(maxsize=256)
def is_unequal(text: str) -> bool:
    """Whether White and Black have different times: `W300-B240`, `White 5 min, Black 4 min`."""
    text = " ".join(text[:300].lower().split())
    times = {minutes(side) for side in _sides(text)}
    return len(times) > 1 if times else text.startswith(("armageddon", "армагеддон"))


def _sides(text: str) -> list[str]:
    """Each player's own time, if the text gives two."""
    if found := _VERSUS.fullmatch(text):
        return [found[1], found[2]]
    marks = [word for word in _WORD.finditer(text) if _side(word[0])]
    if [_side(word[0]) for word in marks] not in (["white", "black"], ["black", "white"]):
        return []
    first, second = marks
    if any(map(str.isdigit, text[second.end() :])):
        parts = text[first.end() : second.start()], text[second.end() :]
    else:
        parts = text[: first.start()], text[first.end() : second.start()]
    return [part.strip(" :-,;/") for part in parts]


def _side(word: str) -> str:
    return {"w": "white", "b": "black"}.get(word) or _COLOURS.get(meaning("owners", word), "")


def _coded(text: str, in_seconds: bool) -> int:
    """PGN's and TRF's own form, `40/5400+30:1800+30`. Of unequal clocks, White's is taken."""
    text = re.sub(r"^w(.*)-b.*", r"\1", text.replace(" ", ""))
    if not _CODED.fullmatch(text):
        return 0
    periods = [[int(part or 0) for part in period] for period in re.findall(_PERIOD, text)]
    _, base, increment = periods[0]
    bullet = base in (60, 120) and increment in (1, 2)
    if not (in_seconds or bullet or base >= _FEWEST_SECONDS):
        return 0
    total, left = 0, _MOVES
    for moves, base, increment in periods:
        played = min(moves or left, left)
        total += base + played * increment if played else 0
        left -= played
    return total


def _worded(text: str) -> int:
    for pattern, plain in _REWRITES:
        text = pattern.sub(plain, text)
    base, increment = Decimal(0), Decimal(0)
    amounts = _AMOUNT.findall(text)
    states_increment = any(seconds for *_, seconds in amounts)
    for index, (plus, figure, hours, mins, seconds) in enumerate(amounts, 1):
        amount = Decimal(figure)
        if hours or mins:
            base += amount * (3600 if hours else 60)
        elif amount >= _FEWEST_SECONDS:
            base += amount
        elif seconds or (plus and base and index == len(amounts) and not states_increment):
            increment = increment or amount
        else:
            base += amount * 60
    return int(base + _MOVES * increment) if base else 0
