"""Looking up players, accounts and broadcasts, against replies that the tests supply."""

import json

import pytest
from playwright.sync_api import expect

from tests import replies
from tests.browser.checks import accept, answered, assert_sound, result, serving, unfold
from tests.browser.online import Online, reply
from tests.browser.season import Season, ada, event
from tests.invented_list import imported
from tests.replies import broadcast, chess_com_game, lichess_game

TODAY = "2026-12-20"
GET_GAMES = "Get games from Lichess or Chess.com"
ROUND_1 = [("Dov, Ada", "Ek, Ben", "1-0"), ("Lune, Cyd", "Moor, Dan", "1/2-1/2")]
ROUND_2 = [("Lune, Cyd", "Dov, Ada", "0-1"), ("Moor, Dan", "Ek, Ben", "1-0")]


@pytest.fixture
def width():
    return 360


@pytest.fixture
def online(page):
    return Online(page)


def tap(page, name):
    page.get_by_role("button", name=name).locator("visible=true").first.click()


def games_of(season):
    stored = json.loads(season.stored())
    records = [*stored["players"], *stored.get("opened", ())]
    return [sum(len(each["games"]) for each in record.get("events", ())) for record in records]


def test_names_give_ratings_and_k_and_nothing_is_sent_before_a_tap(page, online):
    page.goto("./")
    answered(page)
    page.fill("#rating", "ada dov")
    page.keyboard.press("Enter")
    expect(page.locator("#rating-error button")).to_be_visible()
    assert online.asked == []
    tap(page, "Find on Lichess")
    expect(online.dialog).to_contain_text("FM · NOR · 1995")
    assert_sound(page)
    online.tap("Dov, Ada")
    expect(page.locator("#rating")).to_have_value("2350")
    page.fill("#o1", "90000029")
    page.locator("#o1-error button").click()
    online.tap("Ek, <b>Ben</b>")
    result(page, "game 1", "Win")
    expect(answered(page)).to_contain_text("2355")  # K is 10 by her peak
    assert online.addresses == [
        "https://lichess.org/api/fide/player?q=ada+dov",
        "https://lichess.org/api/fide/player/90000011",
        "https://lichess.org/api/fide/player/90000011/ratings",
        "https://lichess.org/api/fide/player/90000029",
    ]
    assert not any(
        {"cookie", "referer"} & {n for n, v in r.headers.items() if v} for r in online.asked
    )

    page.select_option("#system", "fide-blitz")
    expect(page.locator("#o1")).to_have_value("2100")
    page.select_option("#system", "fide-rapid")
    expect(page.locator("#rating")).to_have_value("2210")
    season = Season(page, TODAY)
    season.view("ratings")
    tap(page, "Get FIDE ratings from Lichess")  # her ID is remembered
    season.shows(2350, 2350, 2350)


def test_looking_someone_up_leaves_the_players_own_rating(page, online):
    page.goto("./")
    answered(page)
    page.fill("#rating", "1700")
    page.locator("#o1").focus()
    page.fill("#rating", "ada dov")
    tap(page, "Find on Lichess")
    online.tap("Dov, Ada")
    expect(page.locator("#rating")).to_have_value("2350")
    page.go_back()
    expect(page.locator("#rating")).to_have_value("1700")


def test_one_tap_checks_the_list_and_gives_the_peak(page, online):
    player = ada(event("Harbour Open", "2026-12-05", (2350, "win")), born=1995, fide_id="90000011")
    player["published"] = [{"system": "fide", "list": "2026-09", "rating": 2380}]
    player["events"].append(event("Autumn", "2026-09-05", *[(2380, "loss")] * 6))
    season = Season(page, TODAY, [player])
    expect(page.locator("#prompts")).to_contain_text("December 2026")
    tap(page, "Get FIDE ratings from Lichess")
    season.stands(2350, 2355, 2355)
    expect(season.notice).to_contain_text("K is 10")
    season.view("ratings")
    expect(page.locator("#checks .differs")).to_have_count(0)
    unfold(page, "Ratings before this season")
    expect(page.locator("#past-ratings")).to_contain_text("2405")
    assert_sound(page)
    season.undo()
    expect(page.locator("#published li")).to_have_count(1)


def test_a_season_starts_from_a_name_and_finds_an_opponent(page, online):
    season = Season(page, TODAY)
    season.tap("Start a season")
    page.keyboard.type("Dov")
    season.tap("Find on Lichess")
    expect(page.locator("#lookup-text")).to_be_focused()
    page.keyboard.press("Enter")
    assert online.asked == []
    online.tap("Search on Lichess")
    online.tap("Dov, Ada")
    season.stands(2350, 2350, 2350)
    season.tap("Add today’s game")
    season.tap("Find on Lichess")
    online.search("Ek")
    online.tap("Ben")
    season.tap("Win")
    season.stands(2350, 2355, 2355)
    expect(season.games).to_contain_text("Ek, <b>Ben</b>")


def test_a_lichess_account_and_later_only_its_new_games(page, online):
    moments = ["2026-11-02T10:00", "2026-12-03T10:00", "2026-12-03T10:10", "2026-12-03T10:20"]
    games = [lichess_game(moment, 1800 + 4 * n) for n, moment in enumerate(moments)]
    online.lichess_games = [*games[:3], lichess_game("2026-12-04T10:00", 1901, "rapid")]
    season = Season(page, TODAY)
    tap(page, GET_GAMES)
    online.search("adadov")
    expect(online.dialog).to_contain_text("Blitz 1812")
    expect(online.dialog).not_to_contain_text("Classical")
    assert_sound(page)
    online.tap("Get the games from Lichess")
    season.history_shows(1812)
    assert online.asked[-1].headers["accept"] == "application/x-ndjson"

    # A rematch on the same day, with the same result, is a new game.
    online.lichess_games += [games[3], lichess_game("2026-12-19T10:00", 1816)]
    season.visit(TODAY, "history")
    tap(page, "Get new games from Lichess")
    season.history_shows(1820)
    assert f"since={replies.seconds('2026-12-03')}000" in online.addresses[-1]
    season.tap("Keep these games")
    expect(page.locator("main[data-unkept]")).to_have_count(0)

    season.tap("Add games from a file")
    tap(page, GET_GAMES)
    online.search("adadov")
    online.tap("Get the games from Lichess", 1)
    season.history_shows(1905)
    season.tap("Keep these games")
    expect(page.locator("main[data-unkept]")).to_have_count(0)
    assert games_of(season) == [5, 1]  # rapid is another rating


def test_a_chess_com_account_from_the_calculator(page, online):
    december = [chess_com_game("2026-12-03T10:00", 1508), chess_com_game("2026-12-03T10:00", 1516)]
    others = [
        chess_com_game("2026-12-04T10:00", 900, **odd)
        for odd in ({"rated": False}, {"rules": "chess960"}, {"time_class": "bullet"})
    ]
    months = {"2026/11": [chess_com_game("2026-11-02T10:00", 1500)], "2026/12": december + others}
    online.chess_com_months(months)
    page.goto("./")
    answered(page)
    unfold(page, "Import games from a file")
    tap(page, GET_GAMES)
    online.search("AdaDov", "Chess.com")
    online.tap("Use 1516 as my rating")
    expect(page.locator("#system :checked")).to_contain_text("Chess.com")
    expect(page.locator("#system-help")).to_contain_text("estimate")
    expect(page.locator("#rating")).to_have_value("1516")
    expect(page.locator("#deviation")).to_have_value("45")
    tap(page, GET_GAMES)
    online.search("AdaDov", "Chess.com")
    online.tap("Get the games from Chess.com")
    expect(page.locator("#panel #headline")).to_contain_text("1516")

    expect(page.locator("#panel #headline")).to_contain_text("Chess.com")

    months["2026/12"] += [chess_com_game("2026-12-03T12:00", 1523)]
    season, online.asked = Season(page, TODAY, address="history"), []
    archives = online.answers.pop("/pub/player/adadov/games/archives")
    tap(page, "Get new games from Chess.com")
    expect(online.fault).to_contain_text("Try again")
    expect(online.dialog.locator("form button:visible")).to_have_count(1)
    assert_sound(page)
    online.answers["/pub/player/adadov/games/archives"], online.asked = archives, []
    online.tap("Get the games from Chess.com")
    expect(season.notice).to_contain_text("1 game was added")
    season.history_shows(1523)
    assert [each.rpartition("games/")[2] for each in online.addresses] == ["archives", "2026/12"]
    assert games_of(season)[-1] == 4


def test_a_broadcast_is_refreshed_after_each_round(page, online):
    online.answers["/api/broadcast/-/-/Round001"] = {"round": {}, **replies.BROADCAST}
    online.answers["/api/broadcast/Harbour1.pgn"] = broadcast(ROUND_1)
    page.goto("./event")
    page.wait_for_selector("main[data-started]")
    unfold(page, "Or paste")
    page.fill("#paste", "https://lichess.org/broadcast/harbour-open/round-1/Round001#boards")
    page.click("#read")
    expect(online.dialog).to_be_visible()
    assert online.asked == []
    online.tap("Get the games from Lichess")
    ada_s_row = page.locator("#answer tbody", has_text="Dov, Ada").first
    expect(ada_s_row).to_contain_text("2010")

    online.answers["/api/broadcast/Harbour1.pgn"] = broadcast(ROUND_1, ROUND_2)
    page.reload()
    page.wait_for_selector("main[data-started]")
    whole = online.answers["/api/broadcast/Harbour1.pgn"]
    online.answers["/api/broadcast/Harbour1.pgn"] = whole[:-12]
    tap(page, "Refresh from Lichess")
    expect(online.fault).to_contain_text("broke off")
    online.answers["/api/broadcast/Harbour1.pgn"] = whole
    online.tap("Get the games from Lichess")
    expect(ada_s_row).to_contain_text("2020")
    assert len(online.asked) == 6


def test_a_broadcast_has_its_name_and_a_refresh_asks_only_about_missing_games(page, online):
    def refresh(*rounds):
        online.answers["/api/broadcast/Harbour1.pgn"] = broadcast(*rounds, event="?")
        tap(page, "Refresh from Lichess")

    online.answers["/api/broadcast/Harbour1.pgn"] = ""
    page.goto("./event")
    page.wait_for_selector("main[data-started]")
    tap(page, "Get a Lichess broadcast")
    online.search("lichess.org/broadcast/harbour/Harbour1")
    expect(online.fault).to_contain_text("no games")
    online.answers["/api/broadcast/Harbour1.pgn"] = broadcast(ROUND_1, ROUND_2, event="?")
    online.tap("Get the games")
    expect(page.locator("main")).to_contain_text("Harbour <b>Cup</b>")
    refresh(ROUND_1, ROUND_2)
    expect(page.get_by_text("No game was added or changed").first).to_be_visible()
    refresh()
    expect(online.fault).to_contain_text("empty")
    online.tap("Close")
    refresh(ROUND_1[:1])  # cut between two games
    expect(page.locator("dialog[open]")).to_contain_text("3 games are missing")
    accept(page)
    expect(page.locator("#answer tbody", has_text="Dov, Ada").first).to_contain_text("2020")


def test_an_address_that_cannot_be_fetched_says_what_to_copy(page, online):
    page.goto("./event")
    page.wait_for_selector("main[data-started]")
    unfold(page, "Or paste")
    page.fill("#paste", "https://s1.chess-results.com/tnr123.aspx?lan=1")
    page.click("#read")
    expect(page.locator("[data-fault]")).to_contain_text("crosstable")
    assert online.asked == []


def test_each_failure_has_its_message_and_loses_nothing(page, online):
    page.clock.install(time=f"{TODAY}T12:00:00")
    page.goto("./?rating=1800&k=20&o1=1800&r1=1")
    answered(page)
    unfold(page, "Import games from a file")
    tap(page, GET_GAMES)
    user, games, held = "/api/user/adadov", "/api/games/user/adadov", []
    line = json.dumps(lichess_game("2026-12-03T10:00", 1800))

    def fails(path, answer, words, button="Search on Lichess"):
        online.answers[path] = answer
        online.tap(button)
        expect(online.fault).to_contain_text(words)

    page.fill("#lookup-text", "adadov")
    fails(user, lambda route: route.abort("internetdisconnected"), "connection")
    fails(user, None, "did not find")
    fails(user, lambda route: reply(route, "<h1>Bad gateway</h1>", 502), "did not give")
    fails(user, "<!doctype html><p>Log in to the Wi-Fi", "cannot be read")
    fails(user, "", "empty")
    fails(user, {"perfs": [1]}, "cannot be read")
    fails(user, '{"perfs": {"bli', "broke off")
    fails(user, lambda route: reply(route, "", 429), "Wait a minute")
    count = len(online.asked)
    page.reload()
    answered(page)
    unfold(page, "Import games from a file")
    tap(page, GET_GAMES)
    page.fill("#lookup-text", "adadov")
    fails(user, replies.LICHESS_USER, "Wait a minute")
    assert len(online.asked) == count
    page.clock.fast_forward(61_000)
    online.tap("Search on Lichess")
    fails(games, f"{line}\n{line[:40]}", "broke off", "Get the games")
    fails(games, "", "empty", "Get the games")
    fails(games, lambda route: reply(route, "<h1>404</h1>", 404), "did not give", "Get the games")

    online.answers[games] = lambda route: held.append(route)
    with page.expect_request(lambda request: games in request.url):
        online.tap("Get the games")
    expect(online.dialog.locator("form button:enabled")).to_have_text(["Cancel"])  # one at a time
    page.clock.fast_forward(31_000)
    expect(online.fault).to_contain_text("too long")
    assert len(held) == 1

    expect(page.locator("#lookup-text")).to_have_value("adadov")
    online.tap("Close")
    expect(answered(page)).to_contain_text("1810")


# A route cannot answer bit by bit, so this takes the place of the browser's own request.
STREAM = """() => {
  const usual = fetch;
  window.fetch = async (address, options) => {
    if (!String(address).includes("/api/games/")) return usual(address, options);
    window.signal = options.signal;
    return new Response(new ReadableStream({ start(stream) {
      window.stream = stream;
      options.signal.addEventListener("abort", () => stream.error(options.signal.reason));
    } }));
  };
}"""


def test_a_stream_shows_progress_and_can_be_cancelled_cut_or_too_large(page, online):
    season = Season(page, TODAY, [ada()])
    before = season.stored()
    page.evaluate(STREAM)
    season.tap("Import games")
    tap(page, GET_GAMES)
    online.search("adadov")
    two_games = f"{json.dumps(lichess_game('2026-12-03T10:00', 1800))}\n" * 2

    def begin():
        page.evaluate("window.stream = null")
        online.tap("Get the games")
        page.wait_for_function("() => window.stream")
        page.evaluate("text => stream.enqueue(new TextEncoder().encode(text))", two_games)
        expect(page.locator("#lookup-progress")).to_contain_text("Games: 2")

    begin()
    online.tap("Cancel")
    assert page.evaluate("signal.aborted")
    begin()
    page.evaluate("stream.error(new TypeError())")
    expect(online.fault).to_contain_text("broke off")
    begin()
    page.evaluate("stream.enqueue(new Uint8Array(20 * 2 ** 20))")
    expect(online.fault).to_contain_text("20 MB")
    assert season.stored() == before


def test_an_imported_list_comes_first(open_page, tmp_path):
    with serving(ELOCALC_DATA_DIR=imported(tmp_path)) as site:
        online = Online(page := open_page(base_url=site))
        page.goto("./")
        page.get_by_role("combobox", name="Your rating").fill("dov")
        page.locator(".players-popup").get_by_role("button", name="Find on Lichess").click()
        online.tap("Dov, Ada")
        expect(page.locator("#rating")).to_have_value("2350")

        season, online.asked = Season(page, "2026-03-20"), []
        season.tap("Add a player")
        page.keyboard.type("oda brand")
        season.tap("Find on Lichess")
        online.tap("Brand, Oda")
        season.shows(1655, 1655, 1655)
        expect(season.notice).to_contain_text("K is 40")
        assert online.asked == []


def test_a_site_without_look_ups_offers_none(open_page):
    with serving("--no-look-ups") as site:
        page = open_page(base_url=site)
        assert "lichess" not in page.goto("./event").headers["content-security-policy"]
        page.wait_for_selector("main[data-started]:not([data-waiting])")
        expect(page.locator("[data-look-up]")).to_have_count(0)
        unfold(page, "Or paste")
        page.fill("#paste", "https://lichess.org/broadcast/harbour-open/Harbour1")
        page.click("#read")
        expect(page.locator("[data-fault]")).to_contain_text("PGN")
