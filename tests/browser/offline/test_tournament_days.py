"""A player and a coach follow real events round by round, with the site's host stopped."""

import csv
import io

import pytest
from playwright.sync_api import expect

from elocalc import fide
from elocalc.readers.source import Source
from elocalc.service.files import read_files
from tests.browser.checks import assert_sound
from tests.browser.season import Season
from tests.shared import DATA, needs_shared

pytestmark = [pytest.mark.long, needs_shared]
SLOW = {"timeout": 60_000}
BUTTONS = {2: "Win", 1: "Draw", 0: "Loss"}


def card_of(path, name):
    """The player, and their games in the order of the rounds."""
    (reading,) = read_files({"file": [Source.from_path(path)]})
    (event,) = reading.tournaments
    place = [each.name for each in event.players].index(name)
    return event.players[place], [game for _, game in event.cards()[place]]


def offline(open_page, host, day, players=()):
    page = open_page(360)
    season = Season(page, day, players)
    page.locator("#offline", has_text="Ready for use offline").wait_for(timeout=120_000)
    host.stop()
    return page, season


def test_a_player_follows_a_norm_to_the_last_round(open_page, host):
    path = DATA / "tables/chess-results-crosstable-british-2026.html"
    player, games = card_of(path, "Turner Max N")
    rows = [
        {
            "opponent": g.opponent,
            "result": g.result.value,
            "federation": g.federation,
            "title": g.title,
        }
        for g in games
    ]
    event = {"name": "British", "date": "2026-08-01", "end": "2026-08-09", "rounds": 9}
    event["exemption"] = "national-final"
    record = {
        "name": player.name,
        "federation": player.federation,
        "published": [{"list": "2026-08", "rating": player.rating, "k": 20}],
        "events": [event | {"games": rows[:6]}],
    }
    page, season = offline(open_page, host, "2026-08-06", [record])
    norm = page.locator("#events .norm-line")

    def pair(number):
        game = games[number - 1]
        season.visit(f"2026-08-0{number}")
        season.tap("Add today’s game")
        season.fill(opponent__fide=game.opponent, federation=game.federation, title=game.title)
        return game

    for number in (7, 8):
        season.tap(BUTTONS[pair(number).result.half_points])
        rated = fide.rate(player.rating, games[:number], k=20, on="2026-08-01")
        expect(page.locator("#standing .value").last).to_have_text(str(rated.new_rating), **SLOW)
    pair(9)
    expect(season.sheet.locator(".win")).to_contain_text("IM norm", **SLOW)
    expect(season.sheet.locator(".draw")).not_to_contain_text("norm")
    season.tap("Not played yet")
    expect(page.locator("#events .outcomes .win")).to_contain_text("IM norm", **SLOW)
    expect(norm).to_contain_text("A win in your last game")
    expect(page.locator("#events h2")).to_contain_text("Performance")
    assert_sound(page)

    for button, words in (
        ("Check for a norm", "IM norm"),
        ("What score do I need?", str(player.rating)),
    ):
        season.tap(button)
        expect(page.locator("#headline")).to_contain_text(words, **SLOW)
        page.go_back()
        season.settle()
    page.click("#events .outcomes .win")
    expect(norm).to_contain_text("made the IM norm", **SLOW)


def after_round(path, number):
    """The tournament report file as it stood after that round."""
    lines = path.read_text("latin-1").splitlines()
    text = "\n".join(line[: 89 + 10 * number] if line[:3] == "001" else line for line in lines)
    return {"name": path.name, "mimeType": "text/plain", "buffer": text.encode("latin-1")}


def test_a_coach_follows_three_players_through_an_open(open_page, host):
    path = DATA / "trf/karl-mala-2005.trf"
    names = ["Bruehl,Andreas", "Kunin,Vitaly", "Reschke,Stefan"]
    page, season = offline(open_page, host, "2005-07-31")
    rows = page.locator("#group:not([data-stale]) tbody tr")

    season.tap("Follow several players")
    season.give(after_round(path, 2))
    for count, name in enumerate(names, 1):
        season.sheet.get_by_label(name.split(",")[0]).first.check(**SLOW)
        expect(page.locator(".member")).to_have_count(count, **SLOW)
    assert_sound(page)
    for played in (2, 4, 7):
        if played > 2:
            season.tap("Import a tournament")
            season.give(after_round(path, played))
            expect(page.locator("#group-found")).to_contain_text("3", **SLOW)
        page.click("#review-apply")
        scores = [sum(g.result.points for g in card_of(path, name)[1][:played]) for name in names]
        expect(rows.locator("td:nth-child(7)")).to_have_text([str(played)] * 3, **SLOW)
        expect(rows.locator("td:nth-child(6)")).to_have_text(
            [f"{float(each):g}" for each in scores], **SLOW
        )

    season.tap("Published")
    expect(rows.locator("td:nth-child(2)")).to_have_text(["2448", "2346", "2342"])
    assert_sound(page)
    season.tap("Share")
    sheet = csv.DictReader(io.StringIO(season.download("CSV").decode("utf-8-sig")))
    assert [row["Published"] for row in sheet] == ["2448", "2346", "2342"]
    season.tap("Kunin")
    expect(season.games).to_have_count(7)
