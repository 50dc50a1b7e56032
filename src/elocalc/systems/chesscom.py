"""An estimate of Chess.com's rating: Glicko, one game after another, with a steady deviation.

>>> from elocalc import Game
>>> rate("1500/50", [Game("1500/50", "win")]).new_rating
1507
"""

from elocalc.model.change import Note, RatingChange, Step, new_rating_step
from elocalc.model.frames import takes_frames
from elocalc.model.game import Games, Typed, as_games
from elocalc.model.message import Joined, Message, Numeral
from elocalc.model.numbers import exact, fixed, signed
from elocalc.model.periods import GAME
from elocalc.model.standing import Standing
from elocalc.systems.exclusions import tally
from elocalc.systems.glicko2 import core, family
from elocalc.systems.lists import ListRules
from elocalc.systems.ratings import ANYBODYS
from elocalc.systems.system import System

__all__ = ["rate"]

USUAL_DEVIATION = 50

_ESTIMATE = Message("This is an estimate, because Chess.com does not publish all of its rules.")
_DEVIATION, _ROW_DEVIATION = family.deviation_inputs(USUAL_DEVIATION)


@takes_frames("chesscom")
def rate(rating: Typed, games: Games, *, deviation: Typed | None = None) -> RatingChange:
    """Rate games in order. `rating` may be `"1500/60"`.

    How fast the site lets a deviation grow is not public, so it stays as it is given.
    """
    own, rd, notes = family.parse_own(rating, deviation, USUAL_DEVIATION)
    now, lines, rows, working = float(own), [], [], []
    for game in as_games(games):
        opposing = USUAL_DEVIATION if game.deviation is None else float(game.deviation)
        line = family.weigh(now, game, opposing)
        gain = core.gain(core.narrowed(rd, line.information), line.surprise)
        for step in family.WeighedPeriod(exact(round(now, 2)), [line], 0, 0).game_steps():
            total = Numeral(f"{signed(gain, 2)} → {fixed(now + gain, 2)}")
            working.append(Step(Joined("; ", [step.text, total]), data=step.data))
        lines.append(line)
        rows.append(line.row(gain))
        now += gain
    change = round(now - float(own))
    return RatingChange(
        system="chesscom",
        rating=own,
        raw_change=exact(now - float(own)),
        change=change,
        new_rating=own + change,
        estimate=True,
        working=(*working, new_rating_step(own, change)),
        notes=(Note("estimate", _ESTIMATE), *notes, *family.game_notes(lines, USUAL_DEVIATION)),
        **tally(rows),
    )


SYSTEM = System(
    name="chesscom",
    ratings=ANYBODYS,
    label="Chess.com",  # as is
    summary=_ESTIMATE,
    rate=rate,
    lists=ListRules(
        periods=(GAME,),
        columns=("deviation", "games_played"),
        newcomer=Standing(core.NEW_RATING, games_played=0),
        usual_values={"deviation": USUAL_DEVIATION},
    ),
    inputs=(_DEVIATION,),
    row_inputs=(_ROW_DEVIATION,),
    total_score_decides=False,
    game_by_game=True,
)
