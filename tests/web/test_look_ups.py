"""What a look-up asks for, and what its replies become. Nothing here makes a request."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elocalc.model.errors import InputError
from elocalc.readers.detect import read
from elocalc.readers.source import Source
from elocalc.service.season import SEASON
from elocalc.web import routes
from elocalc.web.http import Request, StaticSite, Upload
from tests import replies
from tests.doors import client

TODAY = "2026-12-20"
LICHESS = "https://lichess.org/api/"


def post(path, uploads=(), **fields):
    files = [Upload(field, name, text.encode()) for field, name, text in uploads]
    form = [*{"today": TODAY, **fields}.items()]
    return json.loads(routes.respond(Request(path, method="POST", form=form, uploads=files)).body)


def look_up(*answers, **fields):
    return post("lookup", [("reply", "reply", json.dumps(each)) for each in answers], **fields)


def season(*players):
    return {"format": "elocalc-season", "version": 1, "players": [*players]}


def step(document, upload, **fields):
    return post("season", [("document", "d", json.dumps(document)), upload], **fields)


def with_ratings(player, listed=replies.ADA, past=replies.ADAS_PAST, **fields):
    record = look_up(listed, past, kind="own", pick="90000011")["chosen"]["record"]
    upload = ("listed", "listed", json.dumps(record))
    return step(season({"uid": "a", **player}), upload, step="listed", shown="a", **fields)


def standard(answer):
    return SEASON.ask({"season": answer["document"], "date": TODAY}).ratings[0]


def test_the_policy_allows_two_hosts_or_none():
    def hosts(policy):
        return policy.split("connect-src ")[1].split(";")[0].split()

    both = ["'self'", "https://lichess.org", "https://api.chess.com"]
    assert hosts(client().get("/").headers["content-security-policy"]) == both
    for look_ups, allowed in ((True, both), (False, ["'self'"])):
        for path in ("", "season", "event"):
            request = Request(path, static_site=StaticSite("app/"), look_ups=look_ups)
            page = routes.respond(request).body.decode().replace("&#39;", "'")
            assert hosts(page) == allowed
            assert ('data-look-up="' in page) == look_ups
            assert ("except a name" in page) == look_ups


@pytest.mark.parametrize(
    ("kind", "text", "address"),
    [
        ("own", "Żak & son", "fide/player?q=%C5%BBak+%26+son"),
        ("opponent", "https://ratings.fide.com/profile/90000011/chart", "fide/player/90000011"),
        ("games", "@AdaDov", "user/AdaDov"),
        ("games", "https://lichess.org/@/AdaDov/all", "user/AdaDov"),
        ("event", "lichess.org/broadcast/open/round-2/Round002/Game0001", "broadcast/-/-/Round002"),
        ("event", "https://lichess.org/broadcast/open/Harbour1/", "broadcast/Harbour1"),
    ],
)
def test_only_the_name_or_id_is_asked_about(kind, text, address):
    assert "wanted" not in look_up(kind=kind, text=text)
    (wanted,) = look_up(kind=kind, text=text, site="Lichess")["wanted"]["addresses"]
    assert wanted.startswith(LICHESS + address)


@pytest.mark.parametrize(
    "text",
    ["", "ada dov", "../account", "https://www.chess.com/member/adadov", "https://a.example"],
)
def test_what_is_not_a_lichess_account_is_not_sent_there(text):
    assert look_up(kind="games", text=text, site="Lichess")["field"] == "text"


_JSON = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=9),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from([*replies.ADA, "perfs", "blitz", "archives"]), inner)
    ),
    max_leaves=6,
)


@settings(max_examples=40)
@given(_JSON)
def test_any_reply_gets_an_answer_or_a_message(reply):
    for before, fields in (
        ((), {"kind": "opponent", "text": "dov", "site": "Lichess"}),
        ((replies.ADA,), {"kind": "own", "pick": "1"}),
        ((), {"kind": "games", "text": "adadov", "site": "Lichess"}),
        ((), {"kind": "games", "text": "adadov", "site": "Chess.com"}),
        ((), {"kind": "games", "speed": "chess.com/member/adadov/stats/blitz"}),
    ):
        assert {"dialog", "detail", "chosen", "wanted"} & {*look_up(*before, reply, **fields)}


@pytest.mark.parametrize(
    ("listed", "past", "typed", "k"),
    [
        ({}, [2019052405, 2026122350], {}, 10),
        ({}, [2019052399, 2026122350], {}, 20),
        ({"year": 2011, "standard": 2250}, [2026052301, 2026122250], {}, 20),
        ({"year": 2011, "standard": 2250}, [2026052299, 2026122250], {}, 40),
        # Lichess's lists may begin after the peak.
        ({"title": "GM"}, [2026122350], {}, 10),
        ({}, [2026112350, 2026122350], {"k": 10}, 10),
        ({}, [2026112350, 2026122350], {"peak": 2410}, 10),
    ],
)
def test_the_past_ratings_give_k(listed, past, typed, k):
    held = {"published": [{"system": "fide", "list": "2026-11", **typed}]}
    assert standard(with_ratings(held, replies.ADA | listed, {"standard": past})).k == k


def test_a_list_that_lichess_lacks_is_not_made_up():
    answer = with_ratings({}, past={"standard": [2026102350, 2026112350]})
    assert standard(answer).published_list == "2026-11"


def test_a_typed_rating_that_differs_is_asked_about_once():
    held = {"published": [{"system": "fide", "list": "2026-12", "rating": 2351}]}
    assert "2351" in with_ratings(held)["dialog"]
    assert standard(with_ratings(held, keep="published")).published == 2350
    (kept,) = with_ratings(held, keep="own")["document"]["players"]
    assert standard(with_ratings(kept)).published == 2351


def test_an_id_that_is_a_strangers_is_shown_and_can_be_mended():
    assert "Dov, Ada" in look_up(replies.ADA, kind="own", pick="17", expected="Ben Ek")["dialog"]
    assert "wanted" in look_up(replies.ADA, kind="own", pick="90000011", expected="ada")
    (mended,) = with_ratings({"name": "Ada Dov", "fide_id": "17"})["document"]["players"]
    assert mended["fide_id"] == "90000011"


def test_another_players_ratings_make_another_player():
    own = {"name": "Ben", "fide_id": "90000029"}
    ben, ada = with_ratings(own)["document"]["players"]
    assert (ben, ada["name"]) == ({"uid": "a", **own}, "Dov, Ada")


@pytest.mark.parametrize(
    ("source", "game"),
    [
        ("lichess.org/@/adadov/perf/blitz", replies.lichess_game),
        ("chess.com/member/adadov/stats/blitz", replies.chess_com_game),
    ],
)
@settings(max_examples=15)
@given(st.lists(st.integers(0, 2), min_size=2, max_size=8), st.data())
def test_games_fetched_bit_by_bit_are_those_fetched_at_once(source, game, days, data):
    """They are all rematches with the same result, and some have the same ratings too."""
    days = [("2026-11-29", "2026-11-30", "2026-12-01")[each] for each in sorted(days)]
    games = [game(f"{day}T1{n}:00", 1500 + 4 * (n % 2)) for n, day in enumerate(days)]

    def bring(document, some, **fields):
        return step(document, ("file", source, "\n".join(map(json.dumps, some))), **fields)

    def rows(answer):
        return [event["games"] for event in answer["document"]["opened"][0]["events"]]

    held = data.draw(st.integers(1, len(games)))
    first = bring(season(), games[:held], step="look")
    again = games[days.index(days[held - 1]) :]
    later = bring(first["document"], again, step="follow", shown=first["record"])
    assert rows(later) == rows(bring(season(), games, step="look"))


ON_LICHESS, ON_CHESS_COM = "lichess.org/@/adadov/perf/blitz", "chess.com/member/adadov/stats/blitz"
DAYS = ("2026-11-29T10:00", "2026-12-01T10:00", "2026-12-02T10:00")


def opened(source, games, *players):
    return step(season(*players), ("file", source, "\n".join(map(json.dumps, games))), step="look")


def keep(answer, **fields):
    upload = ("document", "d", json.dumps(answer["document"]))
    return post("season", [upload], step="keep", record=answer["record"], **fields)


def page_of(document):
    upload = Upload("document", "d", json.dumps(document).encode())
    request = Request("season", method="POST", form=[("today", TODAY)], uploads=[upload])
    return routes.respond(request).body.decode()


@pytest.mark.parametrize(
    ("source", "game", "ratings", "system", "changes"),
    [
        (ON_LICHESS, replies.lichess_game, (1800, 1804, 1808), "lichess", [[4], [4, 4]]),
        (ON_CHESS_COM, replies.chess_com_game, (1500, 1501, 1508), "chesscom", [[None], [1, 7]]),
    ],
)
def test_a_sites_own_changes_are_shown_and_add_up(source, game, ratings, system, changes):
    kept = keep(opened(source, map(game, DAYS, ratings)))
    rating = standard(kept)
    assert rating.system == system
    assert [[each.change for each in event.games] for event in rating.events] == changes
    assert rating.events[-1].change == rating.moved == 8
    assert not any((rating.lists, rating.due, rating.estimate, rating.notes))
    page = page_of(kept["document"])
    assert "+8 from" in page
    assert not any(word in page for word in ("Published", "Next list", "calculated", "+8.00"))

    kept["document"]["players"][0]["events"][-1]["games"].append(
        {"opponent": 1700, "result": "loss", "date": TODAY}
    )
    later = standard(kept)
    typed = later.events[-1].games[-1].change
    assert later.estimate
    assert typed < 0
    assert abs(later.live - rating.live - typed) < 1  # a site shows no decimals

    kept["document"]["players"][0]["events"][-1]["games"][-1]["result"] = "win"
    again = map(game, (DAYS[-1], f"{TODAY}T10:00"), (ratings[-1], ratings[-1] + 4))
    upload = ("file", source, "\n".join(map(json.dumps, again)))
    fetched = standard(step(kept["document"], upload, step="follow", shown=kept["record"]))
    assert [each.change for each in fetched.events[-1].games] == [*changes[-1], 4]


@pytest.mark.parametrize("name", ["Dov, Ada", "AdaDov", ""])
def test_an_account_is_kept_as_a_player_of_its_own(name):
    ada = {"uid": "a", "name": name}
    answer = keep(opened(ON_LICHESS, [replies.lichess_game(DAYS[0], 1800)], ada), shown="a")
    first, second = answer["document"]["players"]
    assert (first, second["name"]) == (ada, "AdaDov")


def test_two_games_that_end_in_one_second_are_told_apart_by_their_addresses():
    won = replies.chess_com_game(DAYS[1], 1508)
    lost = replies.chess_com_game(DAYS[1], 1501)
    lost["white"]["result"], lost["black"]["result"] = "timeout", "win"
    rating = standard(keep(opened(ON_CHESS_COM, [won, lost, lost])))
    assert (rating.live, rating.events[0].result) == (1501, (1, 2))


def test_a_name_in_place_of_a_rating_is_no_mistake():
    def page(rating, **how):
        return routes.respond(Request("", params=[("rating", rating)], **how)).body.decode()

    assert "is not a number" not in page("ada dov")
    assert "is not a number" in page("18oo")
    assert "is not a number" in page("ada dov", look_ups=False)


@pytest.mark.parametrize(
    ("address", "word"),
    [
        ("https://chess-results.com/tnr1.aspx", "crosstable"),
        ("ratings.fide.com/profile/90000011\n", "Calculations"),
        ("https://www.chess.com/game/live/1", "PGN"),
        ("www.club.example/results", "table"),
    ],
)
def test_an_address_in_place_of_a_file_says_what_to_copy(address, word):
    with pytest.raises(InputError, match=word):
        read(Source.from_bytes("pasted", address.encode()))
