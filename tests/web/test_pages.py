"""The pages as the server draws them, and the links that store a calculation."""

from urllib.parse import parse_qsl, urljoin

import pytest
from fastapi.testclient import TestClient
from hypothesis import given, settings
from hypothesis import strategies as st

from elocalc.web.form import Form
from elocalc.web.server.app import create_app
from elocalc.web.site import pages
from tests.doors import client, page, text_of, upload

ADDRESSES = [f"/{each.path}" for each in pages().values()]


# Users keep these links. Each must give the same figure in every release.
@pytest.mark.parametrize(
    ("link", "figure"),
    [
        ("rating=1500&k=20&o1=1600&r1=0.5", "+2.80"),
        ("system=fide&rating=2671&k=10&date=2022-06-01&o1=2188&r1=1&o2=2227&r2=1", "+1.40"),
        ("rating=2000&k=20&r1=bye&o2=1900&r2=%2B&o3=unrated&r3=1&o4=2100&r4=0.5&o5=1800", "+2.80"),
        ("rating=2040&k=20&o1=2040&r1=0&e2.date=2025-10-31&e2.rating=2000&e2.k=40"
         "&e2.o1=2000&e2.r1=1", "+10.00"),
        ("system=elo&rating=1500&k=22&cap=400&o1=2300&r1=1", "+20.00"),
        ("system=glicko2&rating=1500&deviation=200&o1=1400&r1=1&deviation1=30"
         "&o2=1550/100&r2=0&o3=1700/300&r3=0", "-35.95"),
    ],
)  # fmt: skip
def test_saved_links(link, figure):
    shown = page(f"/?{link}")
    assert shown.xpath("//*[@id='headline']//dd/text()")[0] == figure
    assert shown.get_element_by_id("form").action == f"./?{link}"


def test_a_link_that_was_passed_around_still_opens():
    shown = page("/?rating=1500&k=20&o7=1600&r7=Draw&o9=1700&r9=+&fbclid=x&ratng=1")
    assert "+2.80" in text_of(shown, "headline")
    assert shown.get_element_by_id("form").fields["r2"] == "+"
    assert "'ratng' is not known" in text_of(shown, "answer")
    assert "fbclid" not in text_of(shown, "answer")


@pytest.mark.parametrize(
    ("link", "control", "message"),
    [
        ("system=elo&rating=NaN&k=20&o1=1600&r1=1", "rating", "'NaN' is not a number"),
        ("rating=1500&k=900&o1=1600&r1=1", "k", "200"),
        ("rating=1500&date=31.02.2026&o1=1600&r1=1", "date", "is not a date"),
        ("rating=1500&o1=1600&r1=1&o2=&r2=%3F&o3=1e9&r3=0", "o3", "'1e9' is not a number"),
        ("rating=1500&o1=1600&r1=1-0", "o1", "who won"),
        ("rating=1500&o1=1600&r1=1&e2.o1=1700.5&e2.r1=1", "e2.o1", "whole number"),
        ("rating=1500&o1=1600&r1=1&e2.k=x&e2.o1=1700&e2.r1=1", "e2.k", "not a number"),
        ("system=glicko&rating=1500&o1=1600&r1=1&deviation1=-4", "o1", "-4"),
    ],
)
def test_bad_input_is_explained_beside_its_field_and_nothing_is_lost(link, control, message):
    response = client().get(f"/?{link}")
    shown = page(response)
    assert response.status_code == 422
    assert message in text_of(shown, f"{control}-error")
    kept = dict(shown.get_element_by_id("form").form_values())
    assert kept.items() >= dict(parse_qsl(link)).items()


@pytest.mark.parametrize(
    ("link", "control"), [("rating=&o1=1600&r1=1", "rating"), ("rating=1500&o1=&r1=%3F", "o1")]
)
def test_a_blank_is_asked_for(link, control):
    assert text_of(page(f"/?{link}"), f"{control}-error")


def test_an_unknown_system_keeps_the_games():
    shown = page("/?system=fida&rating=1500&o1=1600&r1=1")
    assert "'fida' is not known" in text_of(shown, "system-error")
    assert shown.get_element_by_id("o1").value == "1600"


NAMES = st.sampled_from(
    [
        "system",
        "rating",
        "k",
        "date",
        "o1",
        "r1",
        "o2",
        "e0.k",
        "e2.o1",
        "e2.r1",
        "e2.date",
        "e2.games",
        "deviation1",
        "name1",
        "games",
        "events",
        "games1",
        "action",
        "export",
        "sort",
        "kept",
        "paste",
        "file",
        "player",
        "colour",
        "o0",
        "e1.rating",
    ]
)
VALUES = st.text(max_size=5) | st.sampled_from(
    [
        "1500",
        "1",
        "bye",
        "lichess",
        "uschess",
        "add-event",
        "remove-event:1",
        "remove-row:1:1",
        "add-row:2",
        "load",
        "csv",
        "svg",
    ]
)


@pytest.mark.parametrize(
    "address", ["/", *(pytest.param(each, marks=pytest.mark.long) for each in ADDRESSES[1:])]
)
@settings(max_examples=30)
@given(params=st.lists(st.tuples(NAMES, VALUES), max_size=5))
def test_no_link_breaks_the_server(address, params):
    sound = [("rating", "1500"), ("o1", "1600"), ("r1", "1")]
    assert client().get(address, params=sound + params).status_code in (200, 422)


@given(st.lists(st.tuples(NAMES, VALUES)))
def test_a_link_holds_its_form_s_whole_request(params):
    form = Form.from_params(params)
    again = Form.from_params(parse_qsl(form.query()))
    assert again.query() == form.query()
    assert again.game_count == form.game_count


def test_typed_markup_stays_text():
    markup = '"><img src=x id=planted>'
    for name in ("rating", "r1", "name1", "e1.name", markup):
        params = {"rating": 1500, "o1": 1600, "r1": 1, "o2": 1700, "r2": 0, name: markup}
        shown = page(client().get("/", params=params))
        assert not shown.xpath("//*[@id='planted']")
        assert markup in shown.text_content()


def test_one_game_has_its_curve_and_several_a_running_chart():
    def charts(link):
        return [label.split(":")[0] for label in page(link).xpath("//svg/@aria-label")]

    assert charts("/?rating=1500&o1=1600") == ["Expected score"]
    assert charts("/?rating=1500&o1=1600&r1=1&o2=1500&r2=0") == ["Your change, game by game"]


@pytest.mark.parametrize(("count", "method"), [(200, "GET"), (700, "POST")])
def test_past_200_games_the_form_is_posted(count, method):
    games = {f"{name}{n}": v for n in range(1, count + 1) for name, v in (("o", 1500), ("r", 0.5))}
    shown = page(upload("/", {}, rating=1500, **games))
    assert f"/ {count}" in text_of(shown, "headline")
    assert shown.get_element_by_id("form").method == method


def test_an_oversized_upload_keeps_what_was_typed():
    response = upload("/?rating=1500&o1=1600&r1=1", {"big.pgn": b" " * (21 * 1024**2)})
    assert response.status_code == 413
    assert "20 MB" in text_of(page(response), "intake-fault")
    assert page(response).get_element_by_id("o1").value == "1600"


@pytest.mark.parametrize("address", [*ADDRESSES, "/health", "/missing"])
def test_a_strict_policy_and_no_cookie(address):
    headers = client().get(address).headers
    assert headers["content-security-policy"].startswith("default-src 'none'")
    assert "unsafe" not in headers["content-security-policy"]
    assert "set-cookie" not in headers


@pytest.mark.parametrize(
    ("root_path", "forwarded"), [("", ""), ("/elo", ""), ("/elo", "/elo")], ids=str
)
def test_every_link_stays_under_a_proxy_s_prefix_and_opens(root_path, forwarded):
    """The proxy offers /elo/, and may or may not take that off before it forwards."""
    server = TestClient(create_app(root_path))
    links = set()
    for address in [*ADDRESSES, "/?rating=1500&o1=1600&r1=1", "/no/such/page"]:
        for _, _, link, _ in page(server.get(forwarded + address)).iterlinks():
            links.add(urljoin(f"/elo{address}", link).partition("#")[0])
    assert [link for link in links if not link.startswith("/elo/")] == []
    broken = [link for link in links if server.get(forwarded + link[4:]).status_code != 200]
    assert broken == ["/elo/no/such/page"]


def test_the_reference_page_holds_the_engine_s_figures():
    text = " ".join(page("/reference?k=40").itertext())
    for fact in ("620–735", "736 or more", "+36.80", "2024-12-01", "Grandmaster (GM)", "+30.40"):
        assert fact in text
    assert "Only FIDE's own list is official" in text


@pytest.mark.parametrize("path", ["", "performance", "norm", "plan", "initial"])
def test_no_view_drops_what_it_does_not_use(path):
    link = (
        "rating=1900&k=20&born=2011&federation=NOR&target=2000&elo:k=32&o1=2000&r1=1&title1=FM"
        "&date1=2026-01-10&colour1=white&e2.k=40&e2.elo:k=16&e2.o1=2100&e2.r1=0&e2.name1=Ada"
    )
    kept = dict(page(f"/{path}?{link}").get_element_by_id("form").form_values())
    assert kept.items() >= dict(parse_qsl(link)).items()


def test_a_norm_takes_one_event_and_offers_the_others():
    shown = page("/norm?o1=2400&r1=1&o2=2400&r2=1&e1.name=Spring&e2.o1=2400&e2.r1=0")
    assert "0 / 1" in text_of(shown, "headline")
    (other,) = shown.xpath("//a[text()='Spring']/@href")
    assert "2 / 2" in text_of(page(other.removeprefix(".")), "headline")


def test_dated_games_are_rated_under_the_rules_of_their_day():
    junior_then = "/?rating=1900&born=2006&o1=2350&r1=1&date1=2024-12-07"
    assert "+36.80" in text_of(page(junior_then), "headline")


def test_events_of_different_lists_are_pointed_out_beside_the_figure():
    # K 20: 2285 + 14 = 2299 on October's list, and + 13 = 2312 on December's.
    link = (
        "/?rating=2285&k=20&e1.date=2026-09-05&o1=2450&r1=1&e2.date=2026-11-07&e2.o1=2400&e2.r1=1"
    )
    assert "27 points: 2312" in text_of(page(link), "headline")


def test_plan_says_how_to_give_it_a_game_to_come():
    assert "“?”" in text_of(page("/plan?rating=1850&o1=1920&r1=1"), "headline")
