"""FIDE's three pools as the registry lists them."""

from dataclasses import replace
from functools import partial
from inspect import unwrap

from elocalc.model import values
from elocalc.model.inputs import DATE, Input
from elocalc.systems.fide.editions import SYSTEM_NAMES
from elocalc.systems.fide.lists import FideLists
from elocalc.systems.fide.period import rate
from elocalc.systems.fide.scores import by_score
from elocalc.systems.fide.time_controls import SPEEDS
from elocalc.systems.fide.titles import THRESHOLDS
from elocalc.systems.system import System

_WHICH_K = "Which K is mine?"

K = Input(
    "k",
    "K",
    "As on the FIDE list: 10, 20 or 40.",
    "integer",
    values.parse_whole_k,
    default="auto",
    personal=True,
)
CAREER = tuple(
    Input(name, label, help, "integer", parse, group=_WHICH_K, personal=True)
    for name, label, help, parse in (
        ("born", "Birth year", "Juniors have a higher K.", values.parse_year),
        ("games_played", "Rated games so far", "Newcomers have a higher K.", values.parse_count),
        ("peak", "Peak rating", "The highest ever published.", values.parse_whole_rating),
    )
)
_EVENT_INPUTS = (
    replace(DATE, label="First day", default=""),
    Input(
        "rating",
        "Rating at its start",
        "If the event began under an earlier list.",
        "integer",
        values.parse_whole_rating,
    ),
    replace(K, default=""),
)
_SUMMARIES = {
    "standard": "Classical games: an hour or more each.",
    "rapid": "More than 10 and less than 60 minutes each.",
    "blitz": "More than 3 and up to 10 minutes each.",
}

SYSTEMS = tuple(
    System(
        name=name,
        label=f"FIDE {pool.capitalize()}",
        summary=_SUMMARIES[pool],
        rate=partial(rate, pool=pool),
        rate_in_list=partial(unwrap(rate), pool=pool, advice=False),
        inputs=(K, *CAREER, DATE),
        lists=FideLists(pool=pool),
        event_inputs=_EVENT_INPUTS,
        fide_pool=pool,
        speeds=SPEEDS._replace(own=pool),
        by_score=partial(by_score, pool=pool),
        milestones=THRESHOLDS if pool == "standard" else (),
    )
    for pool, name in SYSTEM_NAMES.items()
)
