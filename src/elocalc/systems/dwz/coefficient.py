"""K: how many points a whole point above or below the expected score is worth."""

from fractions import Fraction
from math import exp
from typing import NamedTuple

from elocalc.model.message import Message
from elocalc.model.numbers import fixed
from elocalc.systems.dwz.editions import JUNIOR_UP_TO, YOUNG_UP_TO, Edition, KRules, nearest

USUAL_AGE, USUAL_INDEX = YOUNG_UP_TO + 1, 11  # from here on, neither changes K


class Coefficient(NamedTuple):
    k: Fraction
    working: list[str]
    e: int | None = None  # before the reform


def coefficient(
    edition: Edition, rating: int, index: int, age: int, games: int, *, behind: bool
) -> Coefficient:
    """`behind` says that the score is under the expected one."""
    if edition.k:
        return _from_table(edition.k, rating, index, age, behind)
    return _from_e(rating, index, age, games, behind)


def _from_table(rules: KRules, rating: int, index: int, age: int, behind: bool) -> Coefficient:
    if age <= YOUNG_UP_TO:
        row = rules.young if rating < rules.young_under else rules.strong
    else:
        row = rules.adult if rating < rules.adult_under else rules.strong
    k = Fraction(row[min(index, len(row)) - 1])
    working: list[str] = [Message("For this age, rating and index, K starts at {k}", k=int(k))]

    if behind and rating < rules.brake_under:
        brake = Fraction(rating + rules.brake_offset, rules.brake_under + rules.brake_offset)
        k *= brake
        text = Message(
            "A rating under {limit} falls more slowly: K × {brake}",
            limit=rules.brake_under,
            brake=fixed(float(brake), 3),
        )
        working.append(text)
    if not behind and (bonus := _bonus(rules, rating, age)):
        k += bonus
        text = Message("The score is not under the expected one: K + {bonus}")
        working.append(text.filled(bonus=fixed(float(bonus))))
    k = Fraction(nearest(10 * k), 10)
    if k > rules.most:
        k = Fraction(rules.most)
        working.append(Message("K is never more than {most}", most=rules.most))
    return Coefficient(k, working)


def _bonus(rules: KRules, rating: int, age: int) -> Fraction:
    if age <= JUNIOR_UP_TO:
        return Fraction(max(0, rules.junior_bonus_under - rating), rules.junior_bonus_divisor)
    return Fraction(rules.adult_bonus if rating < rules.adult_bonus_under else 0)


def _from_e(rating: int, index: int, age: int, games: int, behind: bool) -> Coefficient:
    for_age = 5 if age <= JUNIOR_UP_TO else 10 if age <= YOUNG_UP_TO else 15
    value = Fraction(rating, 1000) ** 4 + for_age
    working: list[str] = [
        Message(
            "E starts at ({rating} / 1000)⁴ + {added} for this age = {e}",
            rating=rating,
            added=for_age,
            e=fixed(float(value)),
        )
    ]
    if age <= JUNIOR_UP_TO and not behind and rating < 2000:
        factor = Fraction(max(rating, 1000), 2000)
        value *= factor
        working.append(
            Message("A junior rises faster: E × {factor}", factor=fixed(float(factor), 3))
        )
    most = min(30, 5 * index)
    if behind and rating < 1300:
        brake = exp((1300 - rating) / 150) - 1
        value, most = value + Fraction(brake), 150
        text = Message("A rating under {limit} falls more slowly: E + {brake}")
        working.append(text.filled(limit=1300, brake=fixed(brake)))
    e = min(max(nearest(value), 5), most)
    k = Fraction(800, e + games)
    text = Message(
        "E is rounded and kept from 5 to {most}, so K = 800 / ({e} + {games}) = {k}",
        most=most,
        e=e,
        games=games,
        k=fixed(float(k)),
    )
    return Coefficient(k, [*working, text], e)
