"""The DWZ's part of the reference page. Its numbers come from the rules in use."""

from datetime import date

from elocalc.model.message import Day, Message
from elocalc.model.numbers import fixed
from elocalc.systems.dwz.curve import expected_score
from elocalc.systems.dwz.editions import (
    EDITIONS,
    FEWEST_GAMES,
    JUNIOR_UP_TO,
    REFORM,
    YOUNG_UP_TO,
    edition_on,
)
from elocalc.systems.dwz.period import convert
from elocalc.systems.system import RuleTable


def explained() -> list[str | RuleTable]:
    edition = edition_on(date.today())
    rules = edition.k
    assert rules
    indexes = [*map(str, range(1, len(rules.young)))]
    indexes.append(Message("{number} or more", number=len(rules.young)))
    return [
        Message(
            "The DWZ is the rating of German club chess. After each event it changes by "
            "K × (your score − expected score), and its index goes up by one."
        ),
        RuleTable(
            Message("Expected score"),
            [Message("Difference"), Message("Higher"), Message("Lower")],
            [
                [str(gap), fixed(expected_score(gap), 3), fixed(expected_score(-gap), 3)]
                for gap in range(0, 701, 50)
            ],
        ),
        RuleTable(
            Message("Which K is mine?"),
            [
                Message("Index"),
                Message(
                    "Up to age {age}, under {rating}", age=YOUNG_UP_TO, rating=rules.young_under
                ),
                Message("Older, under {rating}", rating=rules.adult_under),
                Message("Everyone else"),
            ],
            [
                [index, *map(str, ks)]
                for index, *ks in zip(indexes, rules.young, rules.adult, rules.strong, strict=True)
            ],
        ),
        Message(
            "If you score as much as expected or more, K is higher for a player up to age {age} "
            "under {junior}, and for anyone under {adult}. If you score less, K is lower for "
            "anyone under {brake}. No DWZ falls under {floor}.",
            age=JUNIOR_UP_TO,
            junior=rules.junior_bonus_under,
            adult=rules.adult_bonus_under,
            brake=rules.brake_under,
            floor=edition.floor,
        ),
        Message(
            "A first DWZ takes {games} games against rated players, and at least a draw.",
            games=FEWEST_GAMES,
        ),
        RuleTable(
            Message("The reform of {day}", day=Day(REFORM.first_day)),
            [Message("Old DWZ"), Message("New DWZ")],
            [[str(old), str(convert(old))] for old in range(800, 2201, 200)],
        ),
        RuleTable(
            Message("How the rules have changed"),
            [Message("When"), Message("What changed")],
            [
                [Message("from {day}", day=Day(each.first_day)), each.summary]
                for each in EDITIONS[::-1]
            ],
            numeric=False,
        ),
    ]
