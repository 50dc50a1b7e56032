"""A true history of events, and the ways in which people bring it in, again and again.

`history(seed)` draws the truth and `deliveries` the files and typing. Every event is delivered
whole and right at least once. `truthful` answers a comparison's questions as their owner would.
"""

import random
from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from elocalc.model.sameness import NEW_EVENT, Choice, Kind

OWNER = "Ada Dov"  # who plays in every round
_OTHERS = "Ben Ott,Cyd Lune,Dan Roe,Eva Sol,Fay Tor,Gus Vale,Hal Wren,Ida Yew,Jon Zell,Kit Ames"
_NAMES = ["Harbour Open", "Quay Cup", "Winter Masters", "Club Night", "Mill Trophy"]
RESULTS = {"1-0": "1", "1/2-1/2": "0.5", "0-1": "0"}  # White's score


@dataclass(frozen=True)
class TrueGame:
    id: tuple[int, int]  # its event's number, and its own
    round: int
    on: date
    white: str
    black: str
    result: str
    white_rating: int
    black_rating: int

    def own(self):
        """The owner's opponent, that opponent's rating, the owner's score and their colour."""
        if self.white == OWNER:
            return self.black, self.black_rating, RESULTS[self.result], "white"
        score = {"1-0": "0", "0-1": "1"}.get(self.result, "0.5")
        return self.white, self.white_rating, score, "black"


@dataclass(frozen=True)
class TrueEvent:
    number: int
    name: str
    games: tuple[TrueGame, ...]


@dataclass(frozen=True)
class Delivery:
    """Some of one event's games, as one file or one bout of typing tells them."""

    event: int
    games: tuple[TrueGame, ...]  # as told: one may hold a slip
    name: str  # the event's, or nothing
    file: str  # nothing for typed games, which have no rounds, and in a player's own no names
    dates: str  # "games", "event" (the first day alone), "late" (the day of typing) or "none"

    def day_of(self, game):
        """The date that is stated for a game, if any."""
        late = game.on + timedelta(7 if game.id[0] % 2 else 1)
        return {"games": game.on, "event": self.games[0].on, "late": late}.get(self.dates)

    def csv(self):
        rows = ["date,event,round,white,black,result,white_rating,black_rating"]
        for g in self.games:
            cells = self.day_of(g) or "", self.name, g.round, g.white, g.black, g.result
            rows.append(",".join(map(str, (*cells, g.white_rating, g.black_rating))))
        return "\n".join(rows) + "\n"


def history(seed, *, own=False):
    """Two to four events among the same few people. With `own`, only the owner's games."""
    rng = random.Random(seed)
    people = [OWNER, *_OTHERS.split(",")]
    ratings = {name: rng.randrange(1500, 2100) for name in people}
    day, events = date(2026, 1, 3) + timedelta(rng.randrange(20)), []
    for number in range(rng.randint(2, 4)):
        # An event may look like the last: the same name, and the same players.
        if not events or rng.random() < 0.7:
            name = rng.choice(_NAMES)
            players = [OWNER, *rng.sample(people[1:], rng.choice([5, 7]))]
        step, games = rng.choice([1, 1, 7]), []
        others = rng.sample(players[1:], len(players) - 1)
        for round_ in range(1, rng.randint(3, 5) + 1):
            seats = [OWNER, *others]
            for board in range(len(seats) // 2):
                white, black = (seats[board], seats[-1 - board])[:: 1 if round_ % 2 else -1]
                if not own or OWNER in (white, black):
                    played = white, black, rng.choice([*RESULTS]), ratings[white], ratings[black]
                    games.append(TrueGame((number, len(games)), round_, day, *played))
            others, day = [others[-1], *others[:-1]], day + timedelta(step)
        events.append(TrueEvent(number, name, tuple(games)))
        day += timedelta(rng.choice([7, 21, 30]))
        ratings |= {
            name: ratings[name] + rng.randint(-40, 40) for name in rng.sample(people[1:], 6)
        }
    return events


def deliveries(events, seed, *, typing=True, dates=("games", "games", "games", "event", "none")):
    """Partial, repeated, renamed, mistaken and typed versions, mostly in order but not always."""
    rng, told = random.Random(seed), []
    for event in events:
        last, versions = event.games[-1].round, []
        file = rng.choice([f"event-{event.number}.csv", "games.csv"])
        for _ in range(rng.randint(0, 2)):
            rounds = rng.randint(1, last)
            games = [game for game in event.games if game.round <= rounds]
            if typing and rng.random() < 0.4:
                name = rng.choice(["", event.name, event.name.split()[0]])
                kind = rng.choice(["games", "late", "none"])
                versions.append(Delivery(event.number, tuple(games), name, "", kind))
            else:
                versions.append(_filed(event, games, file, rng, dates))
        versions.sort(key=lambda each: (bool(each.file), len(each.games)))
        if versions and rng.random() < 0.5:  # the first version has a slip, which the next corrects
            games = list(versions[0].games)
            at = rng.randrange(len(games))
            games[at] = _slip(games[at], rng)
            versions[0] = replace(versions[0], games=tuple(games))
        versions += [_filed(event, event.games, file, rng, dates)] * rng.choice([1, 1, 2])
        told += versions
    for _ in range(rng.choice([0, 0, 1, 2])):
        told.insert(rng.randrange(len(told)), told.pop(rng.randrange(len(told))))
    return told


def _filed(event, games, file, rng, dates):
    name = rng.choice([event.name, event.name, f"{event.name} 2026", ""])
    file = file if rng.random() < 0.7 else f"copy-{rng.randrange(1000)}.csv"
    return Delivery(event.number, tuple(games), name, file, rng.choice(dates))


def _slip(game, rng):
    if rng.random() < 0.5:
        return replace(game, result=rng.choice([each for each in RESULTS if each != game.result]))
    side = "black_rating" if game.white == OWNER else "white_rating"
    return replace(game, **{side: getattr(game, side) + rng.choice([-10, 3, 5])})


@dataclass
class Tally:
    """How often the preselected answer was the true one."""

    counts: Counter = field(default_factory=Counter)

    def add(self, is_right):
        self.counts[is_right] += 1

    @property
    def share(self):
        return self.counts[True] / self.counts.total()


def truthful(compared, held, incoming, truth, tally=None):
    """The answers of a user who knows the truth, to the doubtful verdicts alone.

    `compared(answers)` gives a `Comparison`. `held` and `incoming` have, for each of its events,
    the games as they were told (`TrueGame`s), and `truth` is the history.
    """
    tally = tally or Tally()
    right = {game for event in truth for game in event.games}
    answers = {}
    for verdict in compared({}).events:
        ids = {game.id[0] for game in incoming[verdict.incoming]}
        same = [at for at, games in enumerate(held) if games and games[0].id[0] in ids]
        if not verdict.sure:
            tally.add(is_right := verdict.likelier in (same or [None]))
            if not is_right:
                answers[verdict.key] = str(same[0]) if same else NEW_EVENT
    for verdict in compared(answers).games:
        if verdict.sure:
            continue
        old = verdict.held and held[verdict.held.event][verdict.held.game]
        new = verdict.incoming and incoming[verdict.incoming.event][verdict.incoming.game]
        if verdict.kind is Kind.GONE:
            fitting = [Choice.KEEP]
        elif old.id != new.id:
            fitting = [Choice.BOTH]
        elif verdict.kind is Kind.SAME or (old in right and new not in right):
            fitting = [Choice.KEEP]
        else:
            fitting = [Choice.TAKE] if new in right and old not in right else [*Choice][:2]
        tally.add(verdict.likelier in fitting)
        if verdict.likelier not in fitting:
            answers[verdict.key] = fitting[0]
    return answers
