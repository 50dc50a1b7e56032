"""Performance, first rating and norms at the command line, the API and the page."""

from dataclasses import replace
from datetime import date

import pytest

from elocalc import Game
from elocalc.analysis.initial import initial_rating
from elocalc.analysis.norms import event_norms, title_norms
from elocalc.analysis.performance import performance_rating
from elocalc.readers.detect import read
from elocalc.readers.source import Source
from elocalc.service.norm import NORM, request_for
from tests import invented
from tests.analysis.norms.support import results_for, swiss
from tests.doors import client, codes, page, post, run, run_json, text_of, upload
from tests.shared import DATA, needs_shared

NAMES = ("opponent", "result", "federation", "title")
FOUR = ["1800:1", "1900:1", "2000:0.5", "2102:0"]
FIVE = ["1902:0.5", "1877:0.5", "1884:1", "2012:0", "1832:1"]
# An IM norm once one of the two weak wins is ignored.
TEN = ["1900:1:NOR", "1900:1:NOR", "2360:1:GER:GM", "2360:1:IND:IM", *["2360:0.5:USA:IM"] * 6]


def rows(words):
    return [dict(zip(NAMES, word.split(":"), strict=False)) for word in words]


def games(words):
    return [Game(**row) for row in rows(words)]


def params(words):
    short = {"opponent": "o", "result": "r"}
    return {
        f"{short.get(name, name)}{number}": value
        for number, row in enumerate(rows(words), 1)
        for name, value in row.items()
    }


def every_door(command, words, **fields):
    """The JSON answer, on which the command line and the API must agree, and the page."""
    options = [part for name, value in fields.items() for part in (f"--{name}", value)]
    answer = run_json(command, *words, *options)
    assert post(command, games=rows(words), **fields).json() == answer
    return answer, page(client().get(f"/{command}", params=params(words) | fields))


def link(tree, text):
    (address,) = tree.xpath(
        "//a[normalize-space()=$text and contains(@href, '?')]/@href", text=text
    )
    return page(address.removeprefix("."))


def test_a_performance():
    answer, shown = every_door("performance", FOUR)
    names = ("rated_games", "score", "average_opponent", "performance", "perfect", "linear")
    assert [answer[name] for name in names] == [4, 2.5, 1950.5, 2046, 2047, 2050.5]
    assert {"2046", "2047", "2051"} <= set(text_of(shown, "headline").split())
    assert all(s.text in text_of(shown, "answer") for s in performance_rating(games(FOUR)).working)


def test_a_first_rating():
    answer, shown = every_door("initial", FIVE, date="2025-11-07")
    assert (answer["rating"], answer["missing"]) == (1922, None)
    assert "1922" in text_of(shown, "headline")
    library = initial_rating(games(FIVE), on="2025-11-07")
    assert [step["text"] for step in answer["working"]] == [step.text for step in library.working]


def test_no_first_rating_yet():
    answer, shown = every_door("initial", FIVE[:3])
    assert (answer["rating"], "too_few_games" in codes(answer)) == (None, True)
    assert "2 more games" in text_of(shown, "headline")


def test_a_first_rating_over_events():
    zero, scored = ["1600:0"] * 4, ["1600:1"] * 2 + ["1600:0"] * 3
    typed = run_json("initial", "event:2026-01-10", *scored, "event:2025-10-04", *zero)
    events = [
        {"date": "2025-10-04", "games": rows(zero)},
        {"date": "2026-01-10", "rating": None, "k": 40, "games": rows(scored)},
    ]
    sent = post("initial", events=events).json()
    assert typed["rating"] == sent["rating"] == 1607
    assert codes(sent) - codes(typed) == {"rating_unused"}


def test_a_first_rating_from_a_file_for_each_event(tmp_path):
    files = []
    for number, (day, results) in enumerate([("2026.01.10", "11000"), ("2025.03.01", "0000")]):
        tags = '[Event "Open {}"]\n[Date "{}"]\n[White "New, Nia"]\n[Black "Rival {}"]\n'
        text = "".join(
            tags.format(number, day, n) + f'[BlackElo "1600"]\n[Result "{score}"]\n\n{score}\n\n'
            for n, score in enumerate({"1": "1-0", "0": "0-1"}[each] for each in results)
        )
        (tmp_path / f"{number}.pgn").write_text(text)
        files += ["--file", tmp_path / f"{number}.pgn"]
    answer = run_json("initial", *files)
    assert answer["rating"] == 1607
    assert codes(answer).isdisjoint({"long_period", "already_rated", "date_assumed"})
    assert "one event" in run("norm", *files, "--federation", "NOR").stderr


def test_a_norm():
    answer, shown = every_door("norm", TEN, federation="NOR")
    found = answer["norms"]["IM"]
    assert list(answer["norms"]) == ["GM", "IM", "WGM", "WIM"]
    assert (found["achieved"], found["performance"], found["needed_score"]) == (True, 2451, 6)
    assert [each["reason"] for each in found["omitted"]] == ["win_ignored"]
    assert (answer["norms"]["GM"]["achieved"], answer["norms"]["GM"]["needed_score"]) == (
        False,
        None,
    )
    assert "IM norm made" in text_of(shown, "headline")
    checks = title_norms(games(TEN), federation="NOR").norms["IM"].checks
    assert all(check.text in text_of(shown, "answer") for check in checks)
    assert "GM norm no" in text_of(link(shown, "GM"), "headline")


def test_the_sheet_counts_the_games_that_make_the_norm():
    said = run("norm", *TEN, "--federation", "NOR", "--host", "USA").stdout
    sheet = " ".join(said.split("Numbers for the certificate")[1].split())
    assert sheet.startswith(
        "Games 9 From NOR 1 Foreign 8 From the host 6 Rated 9 Titled 8 GM 1 IM 7 FM 0 WGM 0 WIM 0 "
        "WFM 0 Average rating 2326 Score 6 Score needed 6 Points to spare 0"
    )


def test_a_norm_with_rounds_to_play():
    answer, shown = every_door("norm", TEN[2:9], federation="NOR", rounds=9)
    found = answer["norms"]["IM"]
    assert (found["status"], found["needed_score"], found["still_needed"]) == ("open", 6, 1.5)
    assert all("1 new opponent may be from USA" in need["opponents"] for need in found["needs"])
    assert "Ways to the IM norm" in text_of(shown, "answer")


@pytest.mark.parametrize("write", [invented.as_trf, invented.as_xlsx, invented.as_csv])
def test_each_takes_a_file(write, tmp_path):
    event = invented.event(30, 9, unrated=0, forfeits=0)
    (path := tmp_path / "open").write_bytes(write(event))
    name, own = event.players[0].name, [game for _, game in event.cards()[0]]
    expected = performance_rating(own).performance
    assert run_json("performance", "--file", path, "--player", name)["performance"] == expected
    assert "already_rated" in codes(run_json("initial", "--file", path, "--player", name))
    sent = upload("/api/v1/norm", {"open": path.read_bytes()}, player=name, federation="NOR").json()
    library = title_norms(own, federation="NOR").norms["WIM"]
    assert sent["norms"]["WIM"]["performance"] == library.performance


def test_a_file_gives_the_setting_and_an_option_wins(tmp_path):
    event = swiss(
        results_for(5.5, 8), start=date(2026, 1, 10), end=date(2026, 1, 18), federation="GER"
    )
    (path := tmp_path / "open.trf").write_bytes(invented.as_trf(event))
    words = ("norm", "--file", path, "--player", "Seeker")
    answer = run_json(*words)
    assert (answer["federation"], answer["norms"]["GM"]["still_needed"]) == ("NOR", 0.5)
    assert run_json(*words, "--rounds", 11, "--federation", "swe")["rounds"] == 11
    shown = page(upload("/norm", {"open.trf": path.read_bytes()}, player="Seeker", action="load"))
    assert "A draw in your last game makes the GM norm" in text_of(shown, "headline")
    assert shown.get_element_by_id("federation2").value == "GER"


def test_round_files_make_one_event():
    event = invented.event(12, 3, unrated=0, forfeits=0)
    files = {
        f"{number}.pgn": invented.as_pgn(
            replace(event, pairings=tuple(p for p in event.pairings if p.round == number))
        )
        for number in (3, 1, 2)
    }
    answer = upload("/api/v1/norm", files, player=event.players[0].name, federation="NOR").json()
    assert answer["norms"]["IM"]["games"] == 3


@needs_shared
def test_one_event_is_chosen_from_fides_calculation_page():
    words = (
        "norm",
        "--file",
        DATA / "tables/fide-calculations-2025-04.html",
        "--federation",
        "RUS",
    )
    assert "Choose one" in run(*words).stderr
    assert run_json(*words, "--event", "Aeroflot") == run_json(*words, "--event", 1)


@needs_shared
@pytest.mark.parametrize("name", ["moscow-2018.csv", "british-2026.html"])
def test_the_event_report_and_the_check_agree_on_real_files(name):
    path = DATA / "tables" / f"chess-results-crosstable-{name}"
    event = read(Source.from_path(str(path))).tournaments[0]
    flags = event_norms(event).norms
    assert flags
    for flag in flags:
        found = NORM.ask(NORM.taken["fide"].trim(request_for(event, flag.player))).check.norms[
            flag.title
        ]
        assert (found.status, found.performance) == (flag.status, flag.performance)


def test_names_stay_text():
    fields = {"federation": "NOR", "applicant": "<script>x</script>", "name1": "<b>=1+1"}
    response = client().get("/norm", params=params(TEN) | fields)
    assert "<script>x" not in response.text
    assert "<b>=1" not in response.text
    assert "<script>x</script>" in text_of(page(response), "answer")


@pytest.mark.parametrize(
    ("words", "line"),
    [
        (["performance", *FOUR], "4,2102,loss,2046"),
        (["initial", *FIVE], "4,2012,loss,yes"),
        (["norm", "--federation", "NOR", *TEN], "2,NOR,1900,win,2050"),
    ],
)
def test_a_spreadsheet_holds_the_games(words, line, tmp_path):
    run(*words, "--out", tmp_path / "out.csv")
    assert line in (tmp_path / "out.csv").read_text("utf-8").splitlines()


@pytest.mark.parametrize(
    ("command", "words", "fields", "field", "said"),
    [
        ("performance", [], {}, "games", "needs a game"),
        ("performance", ["unrated:1"], {}, "games", "rated opponent"),
        ("performance", FOUR, {"system": "ecf"}, "system", "needs no system"),
        ("initial", [], {}, "games", "no game yet"),
        ("initial", ["1500.5:1"], {}, "games[0].opponent", "whole number"),
        ("norm", TEN, {"federation": "N0"}, "federation", "three letters"),
        ("norm", [], {"federation": "NOR"}, "games", "no game yet"),
        ("norm", ["2400:1:XYZ"], {"federation": "NOR"}, "games[0].federation", "'XYZ' is not"),
        ("norm", ["2400:1:GER:SGM"], {"federation": "NOR"}, "games[0].title", "'SGM' is not"),
        ("norm", TEN, {"federation": "NOR", "title": "FM"}, "title", "GM, IM, WGM, WIM"),
        ("norm", TEN, {"federation": "NOR", "rounds": 9}, "rounds", "10 rounds"),
        ("norm", TEN, {"federation": "NOR", "system": "fide-blitz"}, "system", "Only standard"),
    ],
)
def test_bad_input(command, words, fields, field, said):
    options = [part for name, value in fields.items() for part in (f"--{name}", value)]
    result = run(command, *words, *options)
    assert (result.exit_code, result.stdout, said in result.stderr) == (2, "", True)
    response = post(command, games=rows(words), **fields)
    assert (response.status_code, response.json()["field"]) == (422, field)


SEVEN_OF_NINE = [f"2400:{result}" for result in "111111100"]


def test_a_norm_asks_for_what_it_lacks_and_does_not_say_no():
    found = run_json("norm", *SEVEN_OF_NINE)["norms"]["GM"]
    assert (found["status"], found["performance"]) == ("unconfirmed", 2620)
    lead = " ".join(run("norm", *SEVEN_OF_NINE).stdout.split())
    assert "To be sure, add your opponents' titles" in lead
    assert all(each in found["summary"] for each in ("federations", "titles"))


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        ([*SEVEN_OF_NINE[1:], "2400:1:GER:GM"], "needs titles"),
        (["2400:0"] * 7, "not made  (in 9 rounds)"),
        (["2400:0"] * 7 + ["--rounds", "9"], "no\n"),
    ],
)
def test_no_is_kept_for_what_no_further_input_could_change(words, verdict):
    assert f"IM norm      {verdict}" in run("norm", *words).stdout


def test_a_federation_by_its_name():
    assert run_json("norm", "2400:1", "--federation", "Austria")["federation"] == "AUT"
    assert "AUT (Austria)" in run("norm", "2400:1", "--federation", "Austira").stderr
