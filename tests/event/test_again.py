"""A tournament that comes again. Equal ratings make each win worth K ÷ 2."""

import json

import pytest

from tests import invented
from tests.doors import text_of
from tests.event.arbiter import Arbiter, Upload
from tests.event.support import OPEN, games

ROUNDS = [
    "2026-01-10,1,Ada,1800,Ben,1800,1-0",
    "2026-01-10,1,Cy,1800,Dee,1800,1-0",
    "2026-01-11,2,Dee,1800,Ada,1800,0-1",
    "2026-01-11,2,Ben,1800,Cy,1800,1/2-1/2",
    "2026-01-12,3,Ada,1800,Cy,1800,1-0",
    "2026-01-12,3,Dee,1800,Ben,1800,1-0",
]
ADAS_K = {"fix:Ada::fide:k": "40"}
WHOLE = {"Ada": "60.00", "Ben": "-20.00", "Cy": "0.00", "Dee": "-10.00"}


def cup(rows, name="Winter Cup"):
    return games(*(f"{row},{name}" for row in rows), more=",event")


def with_cup(rows=ROUNDS):
    arbiter = Arbiter()
    arbiter.give(cup(rows))
    arbiter.type(**ADAS_K)
    return arbiter


@pytest.mark.parametrize(
    ("first", "second", "sources"),
    [
        (ROUNDS[:4], ROUNDS, 1),
        (ROUNDS[:4], ROUNDS[4:], 2),
        (ROUNDS[4:], ROUNDS[:4], 2),
        (ROUNDS, ROUNDS, 1),
        (ROUNDS, ROUNDS[:3], 1),
        (ROUNDS[:4], ROUNDS[2:], 2),
    ],
    ids=["next round", "that round alone", "earlier rounds", "same", "half", "overlapping"],
)
def test_the_games_count_once_and_a_correction_stays(first, second, sources):
    arbiter = with_cup(first)
    assert text_of(arbiter.offer(cup(second)), "review-apply") == "Update Winter Cup"
    arbiter.give(cup(second))
    assert arbiter.changes() == WHOLE
    assert (len(arbiter.document["events"]), len(arbiter.document["sources"])) == (1, sources)


def test_the_review_shows_the_ratings_before_and_after():
    rows = with_cup(ROUNDS[:4]).offer(cup(ROUNDS)).xpath("//*[@class='shifts']/tbody/tr")
    assert [cell.text for cell in rows[0]] == ["Ada", "1840", "1860"]


def test_another_tournament_is_offered_as_such_and_takes_nothing_from_the_first():
    arbiter = with_cup()
    first = arbiter.event["uid"]
    assert text_of(arbiter.offer(OPEN.read_bytes()), "review-apply") == "Add as a new event"
    arbiter.give(OPEN.read_bytes(), "open.trf")
    assert (len(arbiter.changes()), arbiter.event["fields"]) == (10, {})
    assert arbiter.changes(event=first) == WHOLE


def test_an_update_can_be_overruled():
    arbiter = with_cup(ROUNDS[:4])
    arbiter.give(cup(ROUNDS), **{"event-0": "new"})
    assert [len(each.pairings) for each in arbiter.tournaments()] == [4, 6]


def test_a_corrected_result_is_taken_or_refused_for_good():
    corrected = cup([*ROUNDS[:5], ROUNDS[5].replace("1-0", "0-1")])
    taken, refused = with_cup(), with_cup()
    taken.give(corrected)
    assert taken.changes() == WHOLE | {"Ben": "0.00", "Dee": "-30.00"}
    refused.give(corrected, **{"all-changed": "keep"})
    refused.give(corrected, "again.csv")
    assert refused.changes() == WHOLE


def test_a_game_that_is_gone_is_kept_unless_removed_and_then_stays_out():
    lacking = cup(ROUNDS[:3] + ROUNDS[4:])
    kept, removed = with_cup(), with_cup()
    kept.give(lacking)
    assert len(kept.tournaments()[0].pairings) == 6
    assert not kept.offer(lacking).xpath("//*[@id='review-gone']")
    removed.give(lacking, **{"all-gone": "take"})
    removed.give(cup(ROUNDS))
    assert len(removed.tournaments()[0].pairings) == 5


def test_a_version_without_dates_or_ratings_loses_neither():
    arbiter = with_cup(ROUNDS[:4])
    bare = [",".join(row.split(",")[at] for at in (1, 2, 4, 6)) for row in ROUNDS]
    arbiter.give("\n".join(["round,white,black,result", *bare]))
    assert arbiter.changes() == WHOLE
    assert str(arbiter.tournaments()[0].start) == "2026-01-10"


@pytest.mark.parametrize(("old", "new"), [("Ada Dov", "Dov Ada"), ("Ada Dvo", "Ada Dov")])
def test_a_correction_follows_a_name_that_is_spelt_anew(old, new):
    arbiter = Arbiter()
    arbiter.give(cup(ROUNDS[:4]).replace("Ada", old))
    arbiter.type(**{f"fix:{old.replace(' ', '%20')}::fide:k": "40"})
    arbiter.give(cup(ROUNDS).replace("Ada", new))
    assert arbiter.changes() == {name.replace("Ada", new): each for name, each in WHOLE.items()}


def test_a_pairing_gives_way_to_its_result_and_never_the_reverse():
    paired = [*ROUNDS[:4], *(row.replace("1-0", "*") for row in ROUNDS[4:])]
    for first, second in ((paired, ROUNDS), (ROUNDS, paired)):
        arbiter = with_cup(first)
        arbiter.give(cup(second))
        assert arbiter.changes() == WHOLE
        assert len(arbiter.tournaments()[0].pairings) == 6


def test_a_report_after_each_round_ends_as_the_last_alone():
    reports = [invented.as_trf(invented.event(12, rounds)) for rounds in (2, 3, 5)]
    arbiter, fresh = Arbiter(), Arbiter()
    for report in reports:
        arbiter.give(report, "open.trf")
    fresh.give(reports[-1], "open.trf")
    assert arbiter.download() == fresh.download()
    assert len(arbiter.document["sources"]) == 1


def test_settings_belong_to_one_event_of_a_file():
    arbiter = Arbiter()
    arbiter.give(cup(ROUNDS[:1]) + "2026-03-07,1,Ada,1800,Eve,1800,1-0,Spring Cup\n")
    arbiter.type(system="elo", **{"elo:k": "50"})
    assert float(arbiter.changes()["Ada"]) == 25
    assert arbiter.changes(event=arbiter.document["events"][1]["uid"])["Ada"] == "10.00"


def test_the_next_round_of_a_national_event_is_read_with_its_system():
    first, second = (cup(rows).replace("_rating", " grade") for rows in (ROUNDS[:4], ROUNDS))
    arbiter = Arbiter()
    assert arbiter.offer(first).xpath("//details[@open]//select[@name='system']")
    arbiter.give(first, system="ecf")
    arbiter.give(second)
    assert [len(each.pairings) for each in arbiter.tournaments()] == [6]


def test_one_players_card_is_kept_once_and_apart():
    arbiter = with_cup()
    for name in ("mine.csv", "copy.csv"):
        arbiter.give("own rating,opponent,result\n1800,1800,win\n1800,1700,draw\n", name)
    assert len(arbiter.document["events"]) == 2
    assert [row["change"] for row in arbiter.download()] == ["10.00", "-2.80"]


def test_a_merged_backup_adds_its_games_once_and_its_corrections():
    ours, theirs = with_cup(ROUNDS[:4]), Arbiter()
    theirs.give(cup(ROUNDS[:2]), "one.csv")
    theirs.give(cup(ROUNDS[2:]), "two.csv")
    theirs.type(**{"fix:Ben::fide:k": "10", "fix:Ada::fide:k": "10"})
    loaded = Upload("loaded", "backup.json", json.dumps(theirs.document).encode())
    ours.step("backup", [loaded], action="apply")
    assert ours.changes() == WHOLE | {"Ben": "-10.00"}


def test_reading_a_file_in_another_way_keeps_its_corrections():
    arbiter = Arbiter()
    unread = {"column:Foo": "ignore", "column:Bar": "ignore"}
    arbiter.give("White,Black,Result,Foo,Bar\nAda,Ben,1-0,1800,1800\n", **unread)
    arbiter.type(**ADAS_K)
    picks = {"column:Foo": "white_rating", "column:Bar": "black_rating", "encoding": ""}
    arbiter.step("reread", of=arbiter.event["uid"], action="apply", **picks)
    assert arbiter.changes() == {"Ada": "20.00", "Ben": "-10.00"}
    assert len(arbiter.document["sources"]) == 1


def test_namesakes_without_ids_are_corrected_one_by_one():
    table = (
        "No,Name,Rating,R1\n1,Al Roy,1900,3w1\n2,Al Roy,1800,4w1\n3,Cy,1900,1b0\n4,Dee,1800,2b0\n"
    )
    arbiter = Arbiter()
    arbiter.give(table)
    second = arbiter.shown().xpath("//*[@aria-label='Correct Al Roy']/@data-prefix")[1]
    arbiter.type(**{f"{second}fide:k": "40"})
    for _ in range(2):
        rows = [row for row in arbiter.download() if row["name"] == "Al Roy"]
        assert [row["raw_change"] for row in rows] == ["10.00", "20.00"]
        arbiter.give(table, "again.csv")


@pytest.mark.parametrize("field", ["fide:k", "fix:Ada::fide:k"])
def test_k_0_is_refused_at_its_field(field):
    arbiter = with_cup()
    arbiter.type(**{field: "0"})
    assert text_of(arbiter.shown(), f"{field}-error")
    assert arbiter.post(export="csv").status == 422


def test_a_download_follows_the_sort_and_the_search():
    arbiter = with_cup()
    assert list(arbiter.changes(sort="-0")) == ["Dee", "Cy", "Ben", "Ada"]
    assert list(arbiter.changes(sort="-0", find="be")) == ["Ben"]


def test_one_players_csv_has_their_games():
    rows = with_cup().download(player="Ada")
    assert [(row["opponent"], row["result"], row["change"]) for row in rows] == [
        (name, "win", "20.00") for name in ("Ben", "Dee", "Cy")
    ]


def test_removing_an_event_removes_its_files():
    arbiter = with_cup()
    table = Upload("players", "p.csv", b"player,rating\nAda,1900\n")
    arbiter.step("table", [table], of=arbiter.event["uid"])
    assert arbiter.download()[0]["rating"] == "1900"
    arbiter.step("remove", of=arbiter.event["uid"])
    assert arbiter.document == Arbiter().document


@pytest.mark.parametrize("value", [None, 5, "x", "\ud800", [], [5], {}, {"1.1": 5}])
def test_a_damaged_document_gets_a_message(value):
    def places(holder):
        for name, each in holder.items() if isinstance(holder, dict) else enumerate(holder):
            yield holder, name
            if isinstance(each, dict | list):
                yield from places(each)

    arbiter = with_cup(ROUNDS[:1])
    for holder, name in list(places(arbiter.document)):
        sound, holder[name] = holder[name], value
        assert arbiter.post().status in (200, 422)
        assert arbiter.post([Upload("file", "c", cup(ROUNDS).encode())], step="file").status == 200
        holder[name] = sound
