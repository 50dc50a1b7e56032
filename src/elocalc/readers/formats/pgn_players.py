"""A PGN game's two players, from tags such as `WhiteElo` and `BlackUSCF`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from elocalc.model.tournament import Player
from elocalc.readers import fields
from elocalc.readers.fields import is_no_rating
from elocalc.readers.ratings import (
    are_fides,
    are_papi_titles,
    as_unmarked,
    from_papi,
    known_title,
    split_name,
    system_rating,
)
from elocalc.readers.tables.notes import Findings
from elocalc.systems.ratings import FIDE, NATIONAL, OTHER
from elocalc.systems.registry import SYSTEMS, find_system

_PLAIN = ("Elo", "Rating")  # as is
# Each tag of a rating, with its scale.
_RATINGS = {
    **dict.fromkeys(("DWZ", "ICCF"), OTHER),
    **{tag: each.ratings.name for each in SYSTEMS.values() for tag in each.ratings.pgn_tags},
    **dict.fromkeys(FIDE.pgn_tags, FIDE.name),
    **dict.fromkeys(_PLAIN, ""),
    **dict.fromkeys(("NatElo", "NationalElo", "NationalRating"), NATIONAL),  # as is
}
SIDE_TAGS = ("", "FideId", "Title", "Fed", "Country", "Team", *_RATINGS)  # as is


class Sides:
    """`read` takes `White` or `Black` and that side's values of `SIDE_TAGS`."""

    def __init__(self, system: str, findings: Findings) -> None:
        self._system, self._findings = find_system(system or None), findings
        wanted = self._system.ratings
        kinds = (tag for tag, scale in _RATINGS.items() if scale in wanted.kinds)
        self._own = (*wanted.pgn_tags, *kinds)
        self.read = lru_cache(maxsize=65_536)(self._player)
        self._written_titles: dict[Player, str] = {}
        self._has_own = False
        self._with_plain: dict[Player, None] = {}  # whose rating no tag says to be the system's

    def revised(self) -> dict[Player, Player]:
        """Those whose title or rating means another one, now that all of the file is known."""
        wanted = self._system.ratings
        is_fides = self._has_own or are_fides(self._with_plain, wanted)
        found = {
            each: as_unmarked(each, wanted, self._findings, is_fides=is_fides)
            for each in self._with_plain
        }
        if are_papi_titles(self._written_titles.values()):
            for player, text in self._written_titles.items():
                if from_papi(text) != text:
                    found[player] = replace(found.get(player, player), title=from_papi(text))
        return found

    def _player(self, side: str, values: tuple[str, ...]) -> Player:
        name, fide_id, title, federation, country, team, *ratings = values
        name = fields.clean(name)
        plain, titled, in_name = split_name(name)
        tag, written = self._rating(ratings)
        # Any other figure may tell namesakes apart.
        if in_name and written in ("", in_name, in_name.partition(" ")[0]):
            name, written = plain, in_name
        scale = "" if tag in self._own else _RATINGS.get(tag, "")
        if scale == self._system.ratings.name and scale:
            scale = OTHER  # that of another speed
        elif scale and not self._system.ratings.name:
            self._findings.add("marked_ratings", f"{name} {written} ({tag})")
        found = system_rating(written, name, side + tag, self._system.name, self._findings, scale)
        player = Player(
            name,
            found.rating,
            fields.player_id(fide_id),
            known_title(title, self._findings) or titled,
            fields.federation(federation or country),
            team=fields.clean(team.strip("?")),
            games=found.games,
            index=found.index,
        )
        self._has_own |= tag in self._own
        unmarked = tag in _PLAIN and found.rating and not found.scale and found.index is None
        if unmarked and NATIONAL in self._system.ratings.kinds:
            self._with_plain[player] = None
        if title:
            self._written_titles[player] = title
        return player

    def _rating(self, ratings: Sequence[str]) -> tuple[str, str]:
        """The tag of the likeliest rating, and its value."""
        tagged = zip(_RATINGS, ratings, strict=True)
        given = {tag: text for tag, text in tagged if text and not is_no_rating(text)}
        starts = (tag for tag in given if self._system.ratings.starts_from(_RATINGS[tag]))
        tag = next((tag for tag in (*self._own, *_PLAIN, *starts, *given) if tag in given), "")
        return tag, given.get(tag, "")
