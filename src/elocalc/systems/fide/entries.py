"""FIDE's three pools as the registry lists them."""

from dataclasses import replace
from functools import partial
from inspect import unwrap

from elocalc.model import values
from elocalc.model.inputs import DATE, Input
from elocalc.model.message import Message
from elocalc.systems.fide.editions import EDITIONS, SYSTEM_NAMES
from elocalc.systems.fide.k import k_factor
from elocalc.systems.fide.lists import FideLists
from elocalc.systems.fide.period import rate
from elocalc.systems.fide.scores import by_score
from elocalc.systems.fide.time_controls import SPEEDS
from elocalc.systems.fide.titles import THRESHOLDS, TITLES
from elocalc.systems.ratings import FIDE
from elocalc.systems.system import System

_WHICH_K = Message("Which K is mine?")

K = Input(
    "k",
    "K",
    Message("How fast your rating moves. The FIDE list shows it: 10, 20 or 40."),
    "integer",
    values.parse_whole_k,
    default=Message("auto"),
    personal=True,
)
CAREER = tuple(
    Input(name, label, help, "integer", parse, group=_WHICH_K, personal=True)
    for name, label, help, parse in (
        ("born", Message("Birth year"), Message("Juniors have a higher K."), values.parse_year),
        (
            "games_played",
            Message("Rated games so far"),
            Message("New players have a higher K."),
            values.parse_count,
        ),
        (
            "peak",
            Message("Highest rating"),
            Message("The highest that was ever published."),
            values.parse_whole_rating,
        ),
    )
)
_EVENT_INPUTS = (
    replace(DATE, label=Message("First day"), default=""),
    Input(
        "rating",
        Message("Rating at its start"),
        Message("Only if the event began under an earlier list."),
        "integer",
        values.parse_whole_rating,
    ),
    replace(K, default=""),
)
_LABELS = {
    "standard": Message("FIDE Standard"),
    "rapid": Message("FIDE Rapid"),
    "blitz": Message("FIDE Blitz"),
}
_SUMMARIES = {
    "standard": Message("Classical games: an hour or more for each player."),
    "rapid": Message("More than 10 and less than 60 minutes for each player."),
    "blitz": Message("More than 3 and up to 10 minutes for each player."),
}
_OWN_TAGS = {"standard": (), "rapid": ("RapidElo",), "blitz": ("BlitzElo",)}  # as is

SYSTEMS = tuple(
    System(
        name=name,
        label=_LABELS[pool],
        summary=_SUMMARIES[pool],
        rate=partial(rate, pool=pool),
        rate_in_list=partial(unwrap(rate), pool=pool, in_list=True),
        inputs=(K, *CAREER, DATE),
        ratings=replace(FIDE, pgn_tags=(*_OWN_TAGS[pool], *FIDE.pgn_tags)),
        lists=FideLists(
            pool=pool, seeded_from="" if pool == "standard" else SYSTEM_NAMES["standard"]
        ),
        event_inputs=_EVENT_INPUTS,
        speeds=SPEEDS._replace(own=pool, systems=SYSTEM_NAMES),
        by_score=partial(by_score, pool=pool),
        milestones=THRESHOLDS if pool == "standard" else (),
        titles={each.code: each.rating for each in TITLES[::-1]},
        gives_norms=pool == "standard",
        k_is_enough=True,
        k_factor=partial(k_factor, pool=pool),
        editions=EDITIONS[pool],
        list_column=pool,
        bulk_loop="fide",
    )
    for pool, name in SYSTEM_NAMES.items()
)
