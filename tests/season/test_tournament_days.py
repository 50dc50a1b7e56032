"""The player between rounds, and a coach with several players."""

import csv
import io
import json
from urllib.parse import parse_qsl

import pytest
from lxml import html

from elocalc import InputError, rate_season
from elocalc.report.commands.season import SHAPE
from elocalc.service.plan import PLAN
from elocalc.web.form import Form
from elocalc.web.http import Request
from elocalc.web.routes import respond
from tests.season.visitor import Visitor

ABROAD = ["IND", "GER", "USA"] * 3


def seeker(results, **facts):
    """2400 with K 10, against players of 2400. The IM norm takes 5.5 / 9, and the GM norm 7."""
    games = [
        {"opponent": 2400, "result": result, "federation": code, "title": "GM"}
        for result, code in zip(results, ABROAD, strict=False)
    ]
    event = {"name": "Masters", "date": "2026-12-19", "games": games}
    published = [{"list": "2026-12", "rating": 2400, "k": 10}]
    return {
        "name": "Ada Dov",
        "federation": "NOR",
        "published": published,
        "events": [event],
        **facts,
    }


def season(*players):
    return {"format": "elocalc-season", "version": 1, "players": [*players]}


def only_event(player, on="2026-12-20"):
    return SHAPE.dump(rate_season(season(player), on=on))["ratings"][0]["events"][0]


def test_an_event_has_its_performance_and_its_nearest_norm():
    event = only_event(seeker("11======?"))
    assert event["performance"] == 2400 + 95  # table 8.1.1 at 0.63
    norm = event["norm"]
    assert (norm["title"], norm["status"], norm["still_needed"]) == ("IM", "open", 0.5)
    assert norm["chance"] == pytest.approx(0.35 + 0.3)
    assert only_event(seeker("11======?", title="IM"))["norm"]["status"] == "missed"
    assert only_event(seeker("11======?", title="GM"))["norm"] is None


def test_the_norm_is_still_open_on_the_morning_after_a_round():
    assert only_event(seeker("11===="))["norm"]["status"] == "open"
    assert only_event(seeker("11===="), on="2026-12-30")["norm"] is None


def test_each_result_says_what_it_would_bring():
    shown = Visitor(seeker("11======?", targets={"fide": 2413})).view()
    said = {
        result: shown.xpath(f"//*[@data-part='{result}']/span/text()")
        for result in ("win", "draw", "loss")
    }
    assert said == {
        "win": ["+5.00", "IM norm", "Target reached"],
        "draw": ["0.00", "IM norm"],
        "loss": ["-5.00"],
    }
    assert "65%" in shown.xpath("string(//*[@data-part='norm'])")


def opened(visitor, to):
    uid = visitor.record["events"][0]["uid"]
    answer = visitor.post(visitor.document, {"view": "link", "event": uid, "to": to})
    path, _, query = json.loads(answer.body)["address"].partition("?")
    return path, parse_qsl(query)


def test_norm_and_plan_open_with_the_events_games():
    player = seeker("11======?", targets={"fide": 2418})
    earlier = {"name": "League", "date": "2026-12-05", "games": [{"opponent": 2400, "result": "1"}]}
    player["events"].append(earlier)
    visitor = Visitor(player)
    path, fields = opened(visitor, "norm")
    assert "65%" in respond(Request(path, fields)).body.decode()
    path, fields = opened(visitor, "plan")
    plan = PLAN.ask(PLAN.taken["fide"].trim(Form.from_params(fields).request())).plan
    assert [each.new_rating for each in plan.outcomes] == [2410, 2415, 2420]
    assert plan.target.score == 1


def test_all_gives_every_players_own_answer():
    both = season(seeker("11"), seeker("00", name="Ben Ek"), {"name": "Cy Fox"})
    answer = SHAPE.dump(rate_season(both, on="2026-12-20", all=True))
    names = ("Ada Dov", "Ben Ek", "Cy Fox")
    assert answer["players"] == [
        SHAPE.dump(rate_season(both, on="2026-12-20", player=each)) for each in names
    ]
    with pytest.raises(InputError) as refusal:
        rate_season(both, all=True, player="Ada")
    assert refusal.value.field == "all"


HEAD = "Event,Date,Round,White,White Elo,Black,Black Elo,Result\n"
FIRST = (
    HEAD
    + "Open,2026-12-05,1,Ada Dov,1600,Max Roy,1600,1-0\n"
    + "Open,2026-12-05,1,Ben Ek,1700,Zoe Tam,1700,0-1\n"
)
SECOND = (
    FIRST
    + "Open,2026-12-06,2,Zoe Tam,1700,Ada Dov,1600,1/2-1/2\n"
    + "Open,2026-12-06,2,Max Roy,1600,Ben Ek,1700,0-1\n"
)
OTHER = HEAD + "Cup,2026-12-12,1,Ben Ek,1700,Ola Un,1700,1-0\n"


def ticked(*names):
    return {"listed": "yes", **{f"take-{name}": "yes" for name in names}}


def table(visitor):
    shown = html.fromstring(visitor.post(visitor.document, {"view": "group"}).body.decode())
    return [[cell.text_content() for cell in row] for row in shown.xpath("//tbody/tr")]


def coach():
    visitor = Visitor()
    visitor.take("group", {"open.csv": FIRST}, **ticked("Ada Dov", "Ben Ek"), born_Ada_Dov=2014)
    return visitor


def test_one_import_takes_several_players_and_a_child_gets_k_40():
    assert table(coach()) == [
        ["Ada Dov", "1600", "1620", "1620", "Open", "1", "1", "2400", "FIDE Standard"],
        ["Ben Ek", "1700", "1690", "1690", "Open", "0", "1", "900", "FIDE Standard"],
    ]


def test_the_next_files_find_the_players_and_ask_for_no_birth_year_again():
    visitor, files = coach(), {"open.csv": SECOND, "cup.csv": OTHER}
    visitor.turn("bring", files)
    members = visitor.asked["members"]
    assert [(e.found.key, e.asks_birth_year) for e in members] == [
        ("Ada Dov", False),
        ("Ben Ek", False),
    ]
    assert len(visitor.dialog.xpath("//input[starts-with(@name, 'take-')]")) == 5
    visitor.take("bring", files)
    visitor.take("bring", files)
    # Ada: 40 × (0.5 + 0.14). Ben: 20 × (−0.5 + 0.36 + 0.5).
    assert [(row[2], row[4]) for row in table(visitor)] == [("1625.6", "Open"), ("1707.2", "Cup")]
    download = visitor.post(visitor.document, {"view": "group", "export": "csv"})
    rows = csv.DictReader(io.StringIO(download.body.decode("utf-8-sig")))
    assert [row["Next list"] for row in rows] == ["1626", "1707"]


def test_a_wrong_birth_year_saves_nothing():
    visitor = Visitor()
    answer = visitor.turn(
        "group", {"open.csv": FIRST}, action="apply", **ticked("Ada Dov"), born_Ada_Dov="abc"
    )
    assert "document" not in answer
    assert visitor.dialog.xpath("//input[@name='born_Ada_Dov']/@aria-invalid") == ["true"]


def test_a_name_that_is_spelt_another_way_is_joined_only_when_the_coach_says_so():
    visitor = Visitor({"name": "Benjamin Ek"}, {"name": "Ada Dov", "born": 2014})
    visitor.turn("group", {"open.csv": FIRST})
    assert [each.found.key for each in visitor.asked["members"]] == ["Ada Dov"]
    visitor.take(
        "group", {"open.csv": FIRST}, **ticked("Ben Ek"), **{"owner-Ben Ek": visitor.shown}
    )
    assert [(row[0], row[2]) for row in table(visitor)] == [
        ("Benjamin Ek", "1690"),
        ("Ada Dov", ""),
    ]


def test_a_mistake_in_one_players_games_does_not_hide_the_others():
    broken = seeker("1", name="Ben Ek")
    broken["events"][0]["games"][0]["opponent"] = "x"
    first, second = table(Visitor(seeker("1"), broken))
    assert (first[2], second[0], len(second)) == ("2405", "Ben Ek", 2)
