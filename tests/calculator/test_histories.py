"""A true history, brought into the calculator as people do, ends as the true games."""

from dataclasses import replace

import pytest

from elocalc.model.sameness import compare
from elocalc.readers.source import Source
from elocalc.web.form import Form, FormEvent
from elocalc.web.kit.intake import PASTED, Intake
from elocalc.web.pages.calculator import loading, months
from elocalc.web.pages.calculator.bringing import Held, bring
from elocalc.web.pages.calculator.views import CHANGE
from elocalc.web.pages.calculator.visit import ANSWER, READING
from tests.histories import OWNER, Tally, deliveries, history, truthful

LOAD, SPLIT = loading.load, months.split_like


class Walk:
    """Each row carries a `told` that the calculator does not know, and so must not drop."""

    def __init__(self, seed, tally, monkeypatch):
        self.truth, self.tally, self.told = history(seed, own=True), tally, {}
        self.form = Form({"applicant": OWNER}, [FormEvent()])
        self.coming = self.incoming = self.held = ()
        monkeypatch.setattr(loading, "load", self.load_and_tag)
        monkeypatch.setattr(months, "split_like", self.split_and_note)

    def tag(self, game):
        self.told[key := str(len(self.told))] = game
        return key

    def load_and_tag(self, *arguments):
        loaded = LOAD(*arguments)
        rows = [row for event in loaded.form.events for row in event.rows]
        for row, game in zip(rows, self.coming, strict=True):
            row["told"] = self.tag(game)
        self.incoming = self.games_of(loaded.form)
        return loaded

    def split_and_note(self, *arguments):
        events = SPLIT(*arguments)
        self.held = [[self.told[row["told"]] for row in event["games"]] for event in events]
        return events

    def games_of(self, form):
        return [[self.told[row["told"]] for _, row in e.filled] for e in form.events if e.filled]

    def take(self, delivery):
        """People type an event that is not in the form, and paste one that may be there."""
        is_held = any(games[0].id[0] == delivery.event for games in self.games_of(self.form))
        if delivery.file:
            self.review(delivery, delivery.file, delivery.csv())
        elif is_held:
            lines = (
                f"{g.own()[1]},{g.own()[2]},{delivery.day_of(g) or ''}\n" for g in delivery.games
            )
            self.review(delivery, PASTED, "opponent,result,date\n" + "".join(lines))
        else:
            rows = [
                {"opponent": str(game.own()[1]), "result": game.own()[2], "told": self.tag(game)}
                for game in delivery.games
            ]
            about = {"name": delivery.name, "date": str(delivery.day_of(delivery.games[0]) or "")}
            self.form.events.append(FormEvent({n: v for n, v in about.items() if v}, rows))

    def review(self, delivery, name, text):
        self.coming, held = delivery.games, Held(self.form, ())
        given = Intake([Source.from_upload(name, text.encode())], {}, READING)
        brought = bring(CHANGE, held, given)
        assert (brought.error, brought.whose) == (None, None)
        review = brought.review
        answers = truthful(
            lambda answers: compare(review.held, review.incoming, answers),
            self.held,
            self.incoming,
            self.truth,
            self.tally,
        )
        if answers:
            typed = {ANSWER + key: str(value) for key, value in answers.items()}
            brought = bring(CHANGE, held, replace(given, typed=typed))
        self.form = brought.form


@pytest.mark.parametrize(
    "seeds", [range(15), pytest.param(range(15, 200), marks=pytest.mark.long)], ids=["few", "many"]
)
def test_truthful_answers_leave_the_true_games(seeds, monkeypatch):
    tally, wrong = Tally(), []
    for seed in seeds:
        walk = Walk(seed, tally, monkeypatch)
        for delivery in deliveries(walk.truth, seed):
            walk.take(delivery)
        rows = (row for event in walk.form.events for _, row in event.filled)
        ended = [(walk.told[row["told"]].id, row["opponent"], row["result"]) for row in rows]
        true = [(g.id, str(g.own()[1]), g.own()[2]) for event in walk.truth for g in event.games]
        if sorted(ended) != true:
            wrong.append(seed)
    print(f"The preselected answer was right in {tally.share:.1%} of {tally.counts.total()}.")
    assert wrong == []
    assert tally.share >= 0.85
