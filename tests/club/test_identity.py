"""IDs, namesakes, new names and leavers. An ID is never part of a name or of an address."""

import json
import random
from contextlib import suppress
from datetime import date
from pathlib import Path

import pytest

from tests.club.invented import HEADINGS, csv_of, evenings, names, workbook
from tests.club.officer import Officer, RefusedError, rows_of, told

ADA, BRUNO, CLARA, DMITRI, *_ = MEMBERS = names(8)
OTHER_ADA = f"{ADA} (B)"
ROWS = evenings(MEMBERS, 4, 4)
DAY, LATER = date(2025, 11, 6), date(2025, 11, 13)
WITH_IDS = (*HEADINGS, "White ID")
NAMESAKES = csv_of([(DAY, ADA, BRUNO, "1-0", 111111), (DAY, ADA, CLARA, "0-1", 222222)], WITH_IDS)


def published(club):
    return " ".join(club.site).encode() + b"".join(club.site.values()) + club.download("csv")


def book(rows=ROWS, members=MEMBERS, **changes):
    listed = [(name, changes.get(name, 1500 + 10 * at)) for at, name in enumerate(members) if name]
    return workbook(Games=[HEADINGS, *rows], Members=[("Name", "Rating"), *listed]), "club.xlsx"


def respelt(rows, old, new):
    return [tuple(new if cell == old else cell for cell in row) for row in rows]


def test_namesakes_are_asked_about_and_published_without_their_ids(tmp_path, monkeypatch):
    club = Officer()
    assert f"Another person, listed as {OTHER_ADA}" in club.drop(NAMESAKES, action="")
    club.drop(NAMESAKES)
    assert (club.ratings[ADA], club.ratings[OTHER_ADA]) == ("1510", "1490")
    assert not any(id in published(club) for id in (b"111111", b"222222"))
    assert 'value="222222"' in club.member(OTHER_ADA)
    assert club.review(NAMESAKES).asked == []
    monkeypatch.chdir(tmp_path)
    assert club.site_by_its_command(tmp_path) == club.site


def test_a_game_without_an_id_goes_to_neither_namesake_unasked():
    club = Officer()
    club.drop(NAMESAKES)
    rows = [(DAY, ADA, BRUNO, "1-0"), (DAY, ADA, CLARA, "0-1"), (LATER, BRUNO, ADA, "1-0")]
    with pytest.raises(RefusedError, match="which:2:black"):
        club.drop(rows)
    assert club.drop(rows, **{"which:2:black": OTHER_ADA}) == told(added=1)
    assert club.drop(rows) == told()
    assert [game[1:3] for game in club.games] == [
        (ADA, BRUNO),
        (OTHER_ADA, CLARA),
        (BRUNO, OTHER_ADA),
    ]
    assert "Which" in club.type(LATER, (ADA, CLARA, "1-0"), action="")


def test_namesakes_on_the_sheet_of_members_keep_their_rows_in_any_order():
    listed = [(ADA, 111111, 1800), (ADA, 222222, 1200), (BRUNO, 333333, 1500)]
    club = Officer()
    for rows in (listed, listed[::-1]):
        club.drop(csv_of(rows, ("Name", "ID", "Rating")), "members.csv")
        assert club.ratings == {ADA: "1800", BRUNO: "1500", OTHER_ADA: "1200"}


def test_games_without_ids_beside_two_rows_of_one_name():
    listed = [("Name", "ID", "Rating"), (ADA, 1, 1800), (ADA, 2, 1500), (BRUNO, 3, 1500)]
    club, file = Officer(), workbook(Games=[HEADINGS, (DAY, ADA, BRUNO, "1-0")], Members=listed)
    review = club.drop(file, "club.xlsx", action="")
    assert f"Which {ADA}?" in review
    club.drop(file, "club.xlsx", **{"which:0:white": OTHER_ADA})
    assert club.drop(file, "club.xlsx") == told()
    assert club.ratings == {ADA: "1800", OTHER_ADA: "1510", BRUNO: "1490"}


def test_an_id_corrected_on_the_sheet_of_members_is_offered_as_the_same_member():
    club = Officer()
    for id in (111111, 111112):
        listed = [("Name", "ID", "Rating"), (ADA, id, 1800), (BRUNO, 333333, 1800)]
        file = workbook(Games=[HEADINGS, (DAY, ADA, BRUNO, "1-0")], Members=listed)
        asked = club.review(file, "club.xlsx").asked
        club.drop(file, "club.xlsx")
    assert [(each.entrant.id, each.likelier) for each in asked] == [("111112", ADA)]
    assert club.ratings == {ADA: "1810", BRUNO: "1790"}
    assert club.club["members"][0]["id"] == "111112"


def test_an_id_corrected_in_the_games_is_asked_about_once():
    club = Officer()
    old, new = (csv_of([(DAY, ADA, BRUNO, "1-0", id)], WITH_IDS) for id in (111111, 111112))
    club.drop(old)
    assert [(each.matches, each.likelier) for each in club.review(new).asked] == [([ADA], ADA)]
    assert club.drop(new) == club.drop(old) == told()
    assert club.review(new).asked == club.review(old).asked == []


def test_a_stranger_with_a_members_name_and_another_id_must_be_answered():
    club = Officer()
    club.drop(csv_of([(DAY, ADA, BRUNO, "1-0", 111111)], WITH_IDS))
    with pytest.raises(RefusedError, match="Say who"):
        club.drop(csv_of([(LATER, ADA, CLARA, "1-0", 987654)], WITH_IDS), "open.csv")


def test_an_id_alone_finds_its_member_and_never_becomes_a_name():
    club, file = (
        Officer(),
        csv_of([(DAY, 111111, 222222, "1-0")], ("Date", "White ID", "Black ID", "Result")),
    )
    with pytest.raises(RefusedError, match="no name for the ID"):
        club.drop(file)
    club.member(ADA, action="save", id="111111")
    club.member(BRUNO, action="save")
    club.drop(file, **{"who:222222": BRUNO})
    assert (club.games, club.review(file).asked) == ([(DAY, ADA, BRUNO, "1-0")], [])


def test_the_form_refuses_an_id_in_a_name_and_one_that_is_anothers():
    club = Officer()
    club.drop(NAMESAKES)
    with pytest.raises(RefusedError, match=r"^name: "):
        club.member(OTHER_ADA, action="save", name=f"{ADA} (222222)")
    with pytest.raises(RefusedError, match=r"^id: "):
        club.member(BRUNO, action="save", id="111111")


def test_a_wrong_merge_is_split_again_after_the_sheet_has_come_back():
    file = csv_of(
        [(DAY, ADA, BRUNO, "1-0", 111111), (LATER, CLARA, DMITRI, "0-1", 222222)], WITH_IDS
    )
    club = Officer()
    club.drop(file)
    before = club.site
    club.member(CLARA, action="merge", into=ADA)
    assert club.drop(file) == told()
    club.member(ADA, alias=CLARA)
    assert club.drop(file) == told()
    assert club.site == before


@pytest.mark.parametrize("seed", range(12))
def test_merging_and_splitting_always_leave_a_list(seed):
    rng, people = random.Random(seed), [*MEMBERS, ADA, BRUNO]
    seats = evenings(range(10), 5, 2, seed)
    rows = [(d, people[w], people[b], result, 111110 + w, 111110 + b) for d, w, b, result in seats]
    file, club = csv_of(rows, (*WITH_IDS, "Black ID")), Officer()
    club.drop(file)
    for number in range(12):
        member = rng.choice(club.club["members"])
        steps = [
            {"action": "merge", "into": rng.choice(club.names)},
            {"alias": rng.choice(member.get("aliases") or ["none"])},
            {
                "action": "split",
                "namesake": f"Zed {'X' * number}",
                "from": str(rng.choice(rows)[0]),
            },
        ]
        with suppress(RefusedError):
            club.member(member["name"], **rng.choice([steps[0], *steps]))
        if rng.random() < 0.4:
            club.drop(file)
        assert sum(int(row["games"]) for row in rows_of(club.download("csv"))) == 2 * len(rows)


def test_a_released_club_loses_the_ids_in_its_names_and_addresses_and_nothing_else():
    released = json.loads(Path(__file__).with_name("ids-in-names.json").read_bytes())
    club = Officer(released)
    assert [game[1:3] for game in club.games] == [
        ("Ada Dov", "Ben Eck"),
        ("Cy Lind", "Ada Dov (B)"),
        ("Ben Eck", "Cy Lind"),
        ("Ben Eck", "Ada Dov"),
        ("Cy Lind junior", "Di Roy"),
    ]
    assert (club.ratings["Ada Dov (B)"], club.ratings["Cy Lind junior"]) == ("1490", "1510")
    club.member("Ben Eck", alias="Ben Eck (B)")
    assert not any(id in published(club) for id in (b"222222", b"333334", b"444445"))
    assert "members/ada-dov-75e43d.html" in club.site
    rows = [("2026-01-08", "Cy Lind", "Ada Dov", "1-0", 444444, 222222)]
    assert club.drop(csv_of(rows, (*WITH_IDS, "Black ID"))) == told()


@pytest.mark.parametrize("name", ["Ada Married", "Zofia Unlike", "Ada Dove"])
@pytest.mark.parametrize("with_members", [False, True])
def test_a_member_renamed_throughout_the_sheet(name, with_members):
    def file(rows, members):
        return book(rows, members) if with_members else (rows,)

    club = Officer()
    club.drop(*file(ROWS, MEMBERS))
    ratings, pages = club.ratings, set(club.site)
    renamed = file(respelt(ROWS, ADA, name), [name, *MEMBERS[1:]])
    assert f"selected>The new name of {ADA}" in club.drop(*renamed, action="")
    assert club.drop(*renamed) == told(amended=1)
    assert club.ratings == {name if each == ADA else each: ratings[each] for each in ratings}
    assert set(club.site) == pages
    assert club.drop(*renamed) == told()


def test_a_member_without_games_renamed_on_the_sheet_of_members():
    club = Officer()
    club.drop(*book(members=[*MEMBERS, "Zed Idle"]))
    assert club.drop(*book(members=[*MEMBERS, "Yan Other"])) == told(amended=1)
    assert club.names == sorted([*MEMBERS, "Yan Other"])


def test_a_member_deleted_from_the_sheet_is_offered_as_a_leaver():
    def ranked():
        return {
            row["player"]: row["rating"] for row in rows_of(club.download("csv")) if row["rank"]
        }

    club = Officer()
    club.drop(*book())
    before, staying, without = ranked(), club.copy(), book(members=["", *MEMBERS[1:]])
    assert club.details(*without) == [(ADA, "left", "yes", "take")]
    club.drop(*without)
    assert ranked() == {name: rating for name, rating in before.items() if name != ADA}
    staying.drop(*without, **{"all-details": "keep"})
    assert club.details(*without) == staying.details(*without) == []
    club.drop(*book())
    assert ranked() == before


def test_a_member_whose_rows_are_all_deleted_is_offered_as_a_leaver():
    club = Officer()
    club.drop(ROWS)
    without = [row for row in ROWS if ADA not in row]
    assert club.details(without) == [(ADA, "left", "yes", "take")]
    club.drop(without, **{"all-gone": "take"})
    assert (club.games, club.names) == (without, sorted(MEMBERS[1:]))


def test_a_sheet_of_a_few_members_makes_no_leavers():
    club = Officer()
    club.drop(*book())
    assert club.details(csv_of([(ADA, 1500)], ("Name", "Rating")), "juniors.csv") == []


JUNIOR = "Ada Dov junior"


def with_a_junior():
    """A club that has given its second game to a namesake; and its copy from before that game."""
    club = Officer()
    club.type(date(2025, 9, 4), (ADA, CLARA, "1-0"), (BRUNO, CLARA, "1-0"))
    before = club.copy()
    club.type(date(2025, 10, 2), (ADA, BRUNO, "1-0"))
    club.member(ADA, action="split", namesake=JUNIOR, **{"from": "2025-10-02"})
    return club, before


def test_namesakes_who_meet_are_asked_about():
    club, _ = with_a_junior()
    rows = [(date(2026, 2, 5), ADA, ADA, "1-0"), (date(2026, 2, 12), BRUNO, CLARA, "0-1")]
    with pytest.raises(RefusedError, match="which:0:white"):
        club.drop(rows)
    assert club.drop(rows, **{"which:0:white": JUNIOR, "which:0:black": ADA}) == told(added=2)
    assert club.drop(rows) == told()
    assert club.games[-2][1:] == (JUNIOR, ADA, "1-0")


def test_a_backup_that_knows_no_namesake_doubles_no_game():
    club, other = with_a_junior()
    other.type(date(2025, 10, 2), (ADA, BRUNO, "1-0"))
    other.type(date(2026, 2, 5), (CLARA, ADA, "0-1"))
    (asked,) = club.review_backup(other).which_ones
    assert club.merge(other, **{asked.key: JUNIOR}) == told(added=1)
    assert [game[1:3] for game in club.games[2:]] == [(JUNIOR, BRUNO), (CLARA, JUNIOR)]
