"""True histories brought into a club as people do. Truthful answers must leave the true games."""

import random
from collections import Counter
from dataclasses import replace
from datetime import date

import pytest

from elocalc.model.score import Score
from elocalc.model.tournament import Pairing, Player, Tournament
from elocalc.readers.source import Source
from elocalc.service.club import games, intake
from elocalc.service.club.arrival import Arrival
from elocalc.service.club.document import SIDES, Club
from elocalc.service.club.names import RENAMED, WHO
from elocalc.service.club.reading import read_file
from elocalc.service.club.review import Review
from tests import invented
from tests.histories import OWNER, RESULTS, Tally, deliveries, history, truthful

TODAY, MARRIED = date(2026, 12, 1), "Ada Married"


def report(delivery):
    """As a TRF, with its own spellings and FIDE IDs."""
    names = sorted({name for game in delivery.games for name in (game.white, game.black)})
    players = [Player(", ".join(n.split()[::-1]), id=str(1503000 + ord(n[0]))) for n in names]
    pairings = [
        Pairing(
            names.index(game.white),
            names.index(game.black),
            Score(RESULTS[game.result]),
            game.round,
            game.on if delivery.dates == "games" else None,
        )
        for game in delivery.games
    ]
    start = delivery.day_of(delivery.games[0])
    rounds = delivery.games[-1].round
    return invented.as_trf(
        Tournament(delivery.name, tuple(players), tuple(pairings), start, rounds=rounds)
    )


class Device:
    """A club, and for each of its games the version of a true one that it stands for."""

    def __init__(self, truth, tally):
        self.club = Club.of({"format": "elocalc-club", "version": 1})
        self.truth, self.tally, self.told = truth, tally, {}

    def copy(self):
        other = Device(self.truth, self.tally)
        other.club, other.told = self.club.copy(), dict(self.told)
        return other

    def bring(self, delivery, *, as_report, married):
        if not delivery.file:
            # An evening is typed at a time, and always has a date.
            for day in dict.fromkeys(game.on for game in delivery.games):
                evening = [game for game in delivery.games if game.on == day]
                rows = [{"white": g.white, "black": g.black, "result": g.result} for g in evening]
                typed = str(delivery.day_of(evening[0]) or day)
                cells = games.typed_games(self.club, typed, delivery.name, rows, TODAY)
                self.take(Arrival.typed(cells), dict(zip(map(id, cells), evening, strict=True)))
            return
        if as_report:
            source = Source.from_bytes(delivery.file.replace(".csv", ".trf"), report(delivery))
        else:
            text = delivery.csv().replace(OWNER, MARRIED if married else OWNER)
            source = Source.from_bytes(delivery.file, text.encode())
        arrival = read_file(self.club, source, {})
        seats = {(str(game.round), game.white): game for game in delivery.games}
        self.take(arrival, {id(g): seats[g["round"], true_name(g["white"])] for g in arrival.games})

    def merge(self, other):
        backup = other.club.copy()
        self.take(Arrival.of_backup(backup), {id(g): other.told[g["uid"]] for g in backup.games})

    def take(self, arrival, versions):
        answers = self.who_is_who(arrival)
        first = Review(self.club, arrival, answers, TODAY)
        held = [[self.told[game["uid"]] for game in group] for group in first.held_games]
        incoming = [[versions[id(game)] for game in group] for group in first.incoming_games]

        def compared(more):
            return Review(self.club, arrival, answers | more, TODAY).comparison

        answers |= truthful(compared, held, incoming, self.truth, self.tally)
        review = Review(self.club, arrival, answers, TODAY)
        added = []
        for each in review.comparison.games:
            version = each.incoming and versions[id(review.incoming_game(each.incoming))]
            if each.adds:
                added.append(version)
            elif version and each.choice == "take":
                self.told[review.held_game(each.held)["uid"]] = version
        intake.apply(review)
        for game in self.club.games:
            if game["uid"] not in self.told:
                cells = [*(true_name(game[side]) for side in SIDES), game["result"]]
                fitting = [e for e in added if [e.white, e.black, e.result] == cells]
                version = min(fitting, key=lambda each: str(each.round) != game.get("round"))
                added.remove(version)
                self.told[game["uid"]] = version

    def who_is_who(self, arrival):
        answers, known = {}, {true_name(each["name"]): each["name"] for each in self.club.members}
        for each in Review(self.club, arrival, {}, TODAY).people.questions:
            right = known.get(true_name(each.entrant.name), each.new_name)
            if each.is_open or right != each.new_name:
                self.tally.add(each.likelier in (right, RENAMED + right))
            if each.likelier != RENAMED + right:
                answers[WHO + each.key] = right
        return answers

    def ended(self):
        known = self.club.spellings()
        return Counter(
            (*(true_name(known[game[side]]) for side in SIDES), game["result"])
            for game in self.club.counted
        )


def true_name(name):
    return " ".join(name.split(", ")[::-1]).replace(MARRIED, OWNER)


def walk(seed, tally):
    """One device, or two of which the second starts from a backup and is merged at the end."""
    rng, truth = random.Random(seed), history(seed)
    # A club keeps no ratings with its games, so a slip in one is none.
    truth = [replace(event, games=tuple(map(unrated, event.games))) for event in truth]
    told = [replace(e, games=tuple(map(unrated, e.games))) for e in deliveries(truth, seed)]
    devices = [Device(truth, tally)]
    backup_at, wedding = (rng.randrange(2 * len(told)) for _ in range(2))
    for number, delivery in enumerate(told):
        devices += [devices[0].copy()] * (number == backup_at)
        rng.choice(devices).bring(delivery, as_report=rng.random() < 0.3, married=number >= wedding)
    for other in devices[1:]:
        devices[0].merge(other)
    true = Counter((g.white, g.black, g.result) for event in truth for g in event.games)
    return devices[0], true


def unrated(game):
    return replace(game, white_rating=1500, black_rating=1500)


@pytest.mark.parametrize(
    "seeds", [range(15), pytest.param(range(15, 300), marks=pytest.mark.long)], ids=["few", "many"]
)
def test_truthful_answers_leave_the_true_games(seeds):
    tally = Tally()
    for seed in seeds:
        device, true = walk(seed, tally)
        assert device.ended() == true, f"seed {seed}"
        assert len(device.club.members) == len({name for game in true for name in game[:2]})
    assert tally.share >= 0.93
