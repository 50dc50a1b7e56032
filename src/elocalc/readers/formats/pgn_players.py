"""A PGN game's two players, from tags such as `WhiteElo` and `BlackUSCF`."""

from dataclasses import replace
from functools import lru_cache

from elocalc.model.tournament import Player
from elocalc.readers import fields
from elocalc.readers.fields import is_no_rating
from elocalc.readers.ratings import (
    are_papi_titles,
    from_papi,
    known_title,
    split_name,
    system_rating,
)
from elocalc.readers.tables.notes import Findings
from elocalc.systems.registry import find_system

_FIDE = ("FideElo", "FideRating", "Elo", "Rating")  # as is
_OWN = {"uschess": "USCF", "ecf": "ECF", "fide-rapid": "RapidElo", "fide-blitz": "BlitzElo"}
_RATINGS = (*_FIDE, *_OWN.values(), "DWZ", "ICCF", "NatElo", "NationalElo", "NationalRating")
SIDE_TAGS = ("", "FideId", "Title", "Fed", "Country", "Team", *_RATINGS)  # as is


class Sides:
    """`read` takes `White` or `Black` and that side's values of `SIDE_TAGS`."""

    def __init__(self, system: str, findings: Findings) -> None:
        self._system, self._findings = find_system(system or None), findings
        own = _OWN.get(self._system.name)
        self._usual = (own, *_FIDE) if own else _FIDE
        self.read = lru_cache(maxsize=65_536)(self._player)
        self._written_titles: dict[Player, str] = {}

    def retitled(self) -> dict[Player, Player]:
        """Those whose title means another one, now that all of the file's titles are known."""
        if not are_papi_titles(self._written_titles.values()):
            return {}
        return {
            player: replace(player, title=from_papi(text))
            for player, text in self._written_titles.items()
            if from_papi(text) != text
        }

    def _player(self, side: str, values: tuple[str, ...]) -> Player:
        name, fide_id, title, federation, country, team, *ratings = values
        name = fields.clean(name)
        plain, titled, in_name = split_name(name)
        tag, written = self._rating(side, name, dict(zip(_RATINGS, ratings, strict=True)))
        if in_name and written in ("", in_name):  # any other figure may tell namesakes apart
            name, written = plain, in_name
        rating, games = system_rating(written, name, side + tag, self._system.name, self._findings)
        player = Player(
            name,
            rating,
            fields.player_id(fide_id),
            known_title(title, self._findings) or titled,
            fields.federation(federation or country),
            team=fields.clean(team.strip("?")),
            games=games,
        )
        if title:
            self._written_titles[player] = title
        return player

    def _rating(self, side: str, name: str, ratings: dict[str, str]) -> tuple[str, str]:
        """The tag of the system's own rating and its value. Only FIDE accepts no other."""
        given = {tag: text for tag, text in ratings.items() if text and not is_no_rating(text)}
        tag = next((tag for tag in (*self._usual, *given) if tag in given), "")
        if not tag or tag in self._usual:
            return tag, given.get(tag, "")
        refused = self._system.list_column
        code = "not_fide_ratings" if refused else "marked_ratings"
        self._findings.add(code, f"{name} {given[tag]} ({tag})")
        return ("", "") if refused else (tag, given[tag])
