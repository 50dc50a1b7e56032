"""True histories brought in as people do, through the comparison alone."""

from dataclasses import replace

import pytest

from elocalc.model.game import Game
from elocalc.model.sameness import Choice, Kind, SeenEvent, SeenGame, compare
from elocalc.model.score import Score
from tests.histories import RESULTS, Tally, deliveries, history, truthful


def seen(delivery, own):
    games = []
    for game in delivery.games:
        on, number = delivery.day_of(game), game.round if delivery.file else None
        if own:
            name, rating, score, colour = game.own()
            told = {"name": name, "colour": colour} if delivery.file else {}
            games.append(SeenGame.own(Game(rating, score, round=number, on=on, **told)))
        else:
            ratings = game.white_rating, game.black_rating
            played = game.white, game.black, Score(RESULTS[game.result]), "white"
            games.append(SeenGame(*played, number, on, "", *ratings))
    return SeenEvent(games, delivery.name, source=delivery.file)


def filled(old, new):
    blanks = {name: getattr(new, name) for name in old._fields if not getattr(old, name)}
    return old._replace(**blanks)


def walk(seed, own, tally):
    """The games held at the end, and the true ones."""
    truth, held, told = history(seed, own=own), [], []
    for delivery in deliveries(truth, seed):
        new = seen(delivery, own)

        def compared(answers, new=new):
            return compare(held, [new], answers)

        (verdict,) = compared(truthful(compared, told, [delivery.games], truth, tally)).events
        if (home := verdict.held) is None:
            home = len(held)
            held.append(replace(new, games=[]))
            told.append([])
        for game in verdict.games:
            if game.adds:
                held[home].games.append(new.games[game.incoming.game])
                told[home].append(delivery.games[game.incoming.game])
            elif game.kind is not Kind.GONE:
                (event, at), came = game.held, new.games[game.incoming.game]
                old = held[event].games[at]
                is_taken = game.choice is Choice.TAKE
                held[event].games[at] = filled(came, old) if is_taken else filled(old, came)
                if is_taken:
                    told[event][at] = delivery.games[game.incoming.game]
        source = new.source or held[home].source
        held[home] = replace(held[home], name=held[home].name or new.name, source=source)
        held[:] = [replace(event) for event in held]  # forgets what was worked out of the games
    ended = sorted((game for games in told for game in games), key=lambda game: game.id)
    return ended, [game for event in truth for game in event.games]


@pytest.mark.parametrize("own", [True, False], ids=["a player's games", "everyone's games"])
@pytest.mark.parametrize(
    "seeds", [range(60), pytest.param(range(60, 1000), marks=pytest.mark.long)], ids=["few", "many"]
)
def test_truthful_answers_leave_the_true_games(own, seeds):
    tally = Tally()
    for seed in seeds:
        ended, true = walk(seed, own, tally)
        assert ended == true, f"seed {seed}"
    assert tally.share >= 0.92
