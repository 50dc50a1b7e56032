"""Patterns that read all of a game's tags at once, learnt from the games before it."""

import re
from collections.abc import Callable, Sequence
from operator import itemgetter

_MAX_LESSONS = 60
_MAX_LEARNT_TAGS = 80

_Layout = tuple[
    Callable[[str, int], re.Match[str] | None], Callable[[tuple[str, ...]], tuple[str, ...]]
]


class Layouts:
    """The orders of tags seen so far, each with its pattern and its picker of wanted values."""

    def __init__(self, wanted: list[str]) -> None:
        self.wanted = wanted
        self.current = self._compile([])
        self._known: dict[tuple[str, ...], _Layout] = {}
        self._lessons = 0

    def other_fit(self, text: str, start: int) -> re.Match[str] | None:
        for layout in self._known.values():
            if fitted := layout[0](text, start):
                self.current = layout
                return fitted
        return None

    def learn(self, tags: str) -> None:
        self._lessons += 1
        names = (
            re.findall(r'^\[(\w+) "', tags, re.MULTILINE) if self._lessons < _MAX_LESSONS else []
        )
        if not names or len(names) > _MAX_LEARNT_TAGS or _repeats(names):
            return
        for order in self._known:
            if not _repeats(merged := _merged(order, names)) and len(merged) <= _MAX_LEARNT_TAGS:
                del self._known[order]
                names = merged
                break
        self.current = self._known[tuple(names)] = self._compile(names)

    def _compile(self, names: list[str]) -> _Layout:
        kept = [name.lower() for name in names if name.lower() in self.wanted]
        tags = "".join(
            rf'(?:\[{name} "({"" if name.lower() in kept else "?:"}[^"]*+)"\]\n|)' for name in names
        )
        pattern = re.compile(rf"(?=\[){tags}(?:\n\s*+|(?=[\d{{*]))()")
        places = [kept.index(tag) if tag in kept else -1 for tag in self.wanted]
        return pattern.match, itemgetter(*places)


def _merged(order: Sequence[str], names: list[str]) -> list[str]:
    """A list that has both in their order; some name repeats if the two orders conflict."""
    merged, place = list(order), 0
    for name in names:
        if name in merged[place:]:
            place = merged.index(name, place)
        else:
            merged.insert(place, name)
        place += 1
    return merged


def _repeats(names: list[str]) -> bool:
    return len({name.lower() for name in names}) < len(names)
