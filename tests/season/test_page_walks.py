"""A true history is brought into My season as people do it, and must end as the true games."""

from copy import deepcopy
from dataclasses import replace
from random import Random
from urllib.parse import urlencode

import pytest

from elocalc.model.sameness import compare
from tests.histories import OWNER, Tally, deliveries, history, truthful
from tests.season.visitor import Visitor

_SCORES = {"win": "1", "draw": "0.5", "loss": "0"}


def _figures(row):
    return row["opponent"], _SCORES.get(row["result"], str(row["result"]))


class Device:
    """A browser, and which true game each of its rows stands for."""

    def __init__(self, truth, tally):
        self.truth, self.tally, self.ids = truth, tally, {}
        published = [{"list": "2026-01", "rating": 1800, "k": 20}]
        self.page = Visitor({"name": OWNER, "published": published, "events": []})

    def told(self):
        """Each event's games, as the true ones or as slips of them."""
        true = {game.id: game for event in self.truth for game in event.games}

        def as_told(row):
            game = true[self.ids[row["uid"]]]
            return game if _figures(row) == game.own()[1:3] else replace(game, result="a slip")

        return [list(map(as_told, event["games"])) for event in self.page.record["events"]]

    def _answered(self, review, incoming):
        """The form's answers, and the incoming games that they add, as told and as seen."""

        def compared(answers):
            return compare(review.held, review.incoming, answers)

        answers = truthful(compared, self.told(), incoming, self.truth, self.tally)
        added = [
            (incoming[at.event][at.game], review.incoming_game(at))
            for at in (game.incoming for game in compared(answers).games if game.adds)
        ]
        return {review.prefix + key: value for key, value in answers.items()}, added

    def _label(self, added):
        rows = [row for event in self.page.record["events"] for row in event["games"]]
        new = [row for row in rows if row["uid"] not in self.ids]
        for game, seen in added:
            figures = seen.opponent_rating, seen.result.value
            row = next(r for r in new if _figures(r) == figures and r.get("round") == seen.round)
            new.remove(row)
            self.ids[row["uid"]] = game.id
        assert not new

    def bring(self, delivery):
        if delivery.file:
            given = {"files": {delivery.file: delivery.csv()}}
        else:
            link = {"e1.name": delivery.name}
            for number, game in enumerate(delivery.games, 1):
                _, link[f"o{number}"], link[f"r{number}"], _ = game.own()
                link[f"date{number}"] = delivery.day_of(game) or ""
            given = {"link": urlencode(link)}
        self.page.turn("bring", **given)
        review, games = self.page.asked["review"], iter(delivery.games)
        incoming = [[next(games) for _ in event.games] for event in review.incoming]
        answers, added = self._answered(review, incoming)
        self.page.take("bring", **given, **answers)
        self._label(added)

    def merge(self, other):
        self.page.turn("merge", loaded=other.page.document)
        (player,) = self.page.asked["players"]
        answers, added = self._answered(player.review, other.told())
        self.page.take("merge", loaded=other.page.document, **answers)
        self._label(added)


def walk(seed, tally):
    """From some day on, part of it goes into a second device, whose backup is merged at the end."""
    truth, rng = history(seed, own=True), Random(seed)
    told, phone, laptop = deliveries(truth, seed), Device(truth, tally), None
    parting = rng.randrange(2 * len(told))
    for number, delivery in enumerate(told):
        if number == parting:
            laptop = deepcopy(phone, {id(tally): tally})
        (laptop if laptop and rng.random() < 0.5 else phone).bring(delivery)
    if laptop:
        phone.merge(laptop)
    ended = sorted((game for games in phone.told() for game in games), key=lambda game: game.id)
    return ended, [game for event in truth for game in event.games]


@pytest.mark.parametrize(
    "seeds", [range(15), pytest.param(range(15, 300), marks=pytest.mark.long)], ids=["few", "many"]
)
def test_truthful_answers_leave_the_true_games(seeds):
    tally = Tally()
    for seed in seeds:
        ended, true = walk(seed, tally)
        assert ended == true, f"seed {seed}"
    assert tally.share >= 0.9, tally.counts
