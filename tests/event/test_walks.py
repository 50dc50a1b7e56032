"""True histories, brought to the Event page as people do, end with the true games."""

import pytest

from elocalc.model.sameness import compare
from elocalc.readers.source import Source
from elocalc.service.tournament.bringing import Arrival, document_of
from elocalc.service.tournament.document import HeldSource, TournamentDocument
from elocalc.service.tournament.seen import games_of
from elocalc.service.tournament.versions import versions_of
from tests.event.arbiter import Arbiter
from tests.histories import RESULTS, Tally, deliveries, history, truthful

CORRECTION = "fix:Ada%20Dov::fide:k"


def told_in(document, told):
    """For each event, the games as they were told. `told` has them by source, row by row."""
    return [
        [
            told[g.version.part.source][g.pairing.line - 2]
            for g in games_of(versions_of(document, e))
        ]
        for e in document.events
    ]


def walk(seed, tally):
    truth, arbiter, told = history(seed), Arbiter(), {}
    for delivery in deliveries(truth, seed):
        name, text = delivery.file or "Pasted text", delivery.csv()
        source = HeldSource.of([Source.from_bytes(name, text.encode())], {}, {})
        told[source.uid] = delivery.games
        held, incoming = TournamentDocument.from_data(arbiter.document), document_of(source, {})
        sides = told_in(held, told), told_in(incoming, told)
        seen = Arrival(held, incoming)
        answers = truthful(lambda a, s=seen: compare(s.held, s.incoming, a), *sides, truth, tally)
        known = {each["uid"] for each in arbiter.document["events"]}
        arbiter.give(text, name, **{key: str(answer) for key, answer in answers.items()})
        if arbiter.event["uid"] not in known:
            arbiter.type(**{CORRECTION: "40"})

    expected = [
        sorted(
            (g.round, g.white, g.black, RESULTS[g.result], g.white_rating, g.black_rating)
            for g in e.games
        )
        for e in truth
    ]
    assert sorted(map(games_in, arbiter.tournaments())) == sorted(expected), seed
    for event in arbiter.document["events"]:
        (ada,) = (row for row in arbiter.download(event=event["uid"]) if row["name"] == "Ada Dov")
        assert (ada["k"], ada["k_source"]) == ("40", "correction")


def games_in(tournament):
    pairs = (
        (g, tournament.players[g.white], tournament.players[g.black]) for g in tournament.pairings
    )
    return sorted(
        (g.round, w.name, b.name, g.result.value, w.rating, b.rating) for g, w, b in pairs
    )


@pytest.mark.parametrize("seeds", [range(8), pytest.param(range(8, 100), marks=pytest.mark.long)])
def test_truthful_answers_end_with_the_true_games(seeds):
    tally = Tally()
    for seed in seeds:
        walk(seed, tally)
    assert tally.share >= 0.95, tally.counts
