"""One input through both engines, with every difference between their answers."""

import math

import pytest

from elocalc.lists.result import named_rows
from elocalc.model.errors import InputError
from elocalc.readers.source import Source
from elocalc.service.rate_list import rate_list

_NEAR = 1e-7  # the exact engine subtracts decimals, where the accelerator subtracts floats


def source(name, data):
    if isinstance(data, Source):
        return data
    return Source.from_bytes(name, data.encode() if isinstance(data, str) else data)


def rated(engine, *games, players=None, skip_bad=False, **options):
    """The result, or the refusal. Files are named games1, games2 and so on."""
    request = {"games": [source(f"games{n}", each) for n, each in enumerate(games, 1)], **options}
    request["players"] = [] if players is None else [source("players", players)]
    try:
        return rate_list(request | {"engine": engine}, history=True, skip_bad=skip_bad)
    except InputError as error:
        return error


def both(*games, **options):
    """The accelerator's answer, which must be the exact engine's."""
    exact, bulk = (rated(engine, *games, **options) for engine in ("exact", "bulk"))
    if isinstance(exact, InputError) or isinstance(bulk, InputError):
        assert str(bulk)[:300] == str(exact)[:300]
        return bulk
    assert_same(bulk, exact)
    return bulk


def fast(*games, **options):
    """As `both`, where the accelerator must do the work itself."""
    result = both(*games, **options)
    assert not isinstance(result, InputError), result
    assert result.engine == "bulk", cause(result)
    return result


def cause(result):
    return next((note.data["cause"] for note in result.notes if note.code == "handed_over"), "")


def codes(result):
    return {note.code for note in result.notes}


def column(result, name):
    return {row["player"]: row[name] for row in named_rows(result.players)}


def assert_same(bulk, exact):
    assert bool(cause(bulk)) == (bulk.engine == "exact")
    said = [(n.code, n.text, n.data) for n in bulk.notes if n.code != "handed_over"]
    wanted = [(n.code, n.text, n.data) for n in exact.notes]
    assert said == wanted, [each for each in said + wanted if (each in said) != (each in wanted)]
    for name in ("system", "period", "as_of", "games_read", "games_rated", "left_out"):
        assert getattr(bulk, name) == getattr(exact, name), name
    assert list(bulk.near_duplicates) == list(exact.near_duplicates)
    assert list(bulk.others) == list(exact.others)
    assert bulk.prediction == pytest.approx(exact.prediction)
    for name in ("players", "history", "bad_rows", "newcomers", "gains", "losses"):
        ours, theirs = getattr(bulk, name), getattr(exact, name)
        assert (ours.columns, ours.height) == (theirs.columns, theirs.height), name
        for one, other in zip(named_rows(ours), named_rows(theirs), strict=True):
            assert all(map(_same_cell, one.values(), other.values())), (name, one, other)


def _same_cell(one, other):
    near = isinstance(one, float) and isinstance(other, float)
    return type(one) is type(other) and (
        math.isclose(one, other, abs_tol=_NEAR) if near else one == other
    )
