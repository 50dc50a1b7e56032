"""Each language gives the figures of English and none of its sentences, under its own addresses."""

import json
import random
from datetime import date
from decimal import Decimal
from pathlib import Path
from urllib.parse import parse_qsl, urljoin

import pytest
from fastapi.testclient import TestClient

from elocalc.model.message import Day, Joined, Message, Month, listed
from elocalc.model.numbers import signed
from elocalc.report.voice import say, speaking
from elocalc.systems.registry import SYSTEMS
from elocalc.web import locales, routes, site
from elocalc.web.http import Request, StaticSite, Upload
from elocalc.web.locales import kept
from elocalc.web.server.app import create_app
from tests.club.officer import Officer
from tests.doors import client, page, text_of, upload
from tests.event.arbiter import Arbiter
from tests.words.compare import faults

EXAMPLES = Path(__file__).parents[2] / "examples"
LANGUAGES = pytest.mark.parametrize("language", ["es", "fr", "de", "ru"])


def calculations(draw):
    for system in SYSTEMS:
        for view in ("", "performance", "norm", "plan", "initial", "embed"):
            rating = draw.randint(1500, 2450)
            asked = f"system={system}&rating={rating}&date=2026-09-05"
            for number in range(1, draw.randint(2, 10)):
                result = draw.choice(["1", "0.5", "0", "1", "0.5", "0", "?", "%2B"])
                asked += f"&o{number}={rating + draw.randint(-100, 450)}&r{number}={result}"
            yield Request(view, parse_qsl(asked))
    for export in ("txt", "xlsx", "svg", "csv", "json"):
        yield Request("", parse_qsl(f"rating=1500&o1=1700&r1=1&o2=1400&r2=0.5&export={export}"))
    yield Request("", parse_qsl("rating=99999&k=0&o1=900&r1=7&date=2026-02-30"))


def posting(path, document, *files, **fields):
    sent = [Upload("document", "document.json", json.dumps(document).encode()), *files]
    return Request(
        path, method="POST", form=[("today", "2026-12-20"), *fields.items()], uploads=sent
    )


def example(name):
    return Upload("file", name, (EXAMPLES / name).read_bytes())


def documents():
    arbiter, officer = Arbiter(), Officer()
    yield posting("event", arbiter.document, example("open.trf"), step="file")
    arbiter.give(example("open.trf").data, "open.trf")
    for system in SYSTEMS:
        arbiter.type(system=system)
        yield posting("event", arbiter.document)
    arbiter.type(system="fide")
    for export in ("html", "xlsx", "csv"):
        yield posting("event", arbiter.document, export=export)

    yield posting("club", officer.club, example("club.xlsx"), step="file")
    officer.drop(
        example("club.xlsx").data, "club.xlsx", **{"who:Clara Lindquist": "Clara Lindqvist"}
    )
    yield posting("club", officer.club)
    for kind in ("site", "csv", "tables"):
        yield posting("club", officer.club, download=kind)

    season = json.loads(example("season.json").data)
    for view in ("", "goals", "history", "group"):
        yield posting("season", season, view=view)


@pytest.fixture(scope="module")
def requests():
    blank = [Request(path) for path in (*site.PAGES, "nowhere")]
    static = Request("", static_site=StaticSite("app/"))
    return [*blank, static, *calculations(random.Random(22)), *documents()]


@LANGUAGES
def test_the_same_figures_and_no_english(requests, language):
    found = {fault: request.path for request in requests for fault in faults(request, language)}
    assert found == {}


def test_english_that_is_left_is_found(monkeypatch):
    monkeypatch.setattr(locales.voice_of("de"), "template", lambda message: message.chosen)
    monkeypatch.setattr(locales.voice_of("de"), "numeral", str)
    found = faults(Request("", parse_qsl("rating=1500&k=20&o1=1600&r1=0.5")), "de")
    assert {"English", "lacks +2.80"} <= {kind for kind, _ in found}


@LANGUAGES
def test_each_page_names_itself_and_its_translations(language):
    for path in site.PAGES:
        here, english = page(f"/{language}/{path}"), page(f"/{path}")
        assert here.get("lang") == language
        assert here.xpath("//meta[@name='description']/@content") not in (
            [],
            english.xpath("//meta[@name='description']/@content"),
        )
        alternates = {
            link.get("hreflang"): urljoin(f"/{language}/{path}", link.get("href"))
            for link in here.xpath("//link[@rel='alternate']")
        }
        others = {code: f"/{code}/{path}" for code in locales.codes()}
        assert alternates == others | {"en": f"/{path}", "x-default": f"/{path}"}


def test_a_published_address_makes_the_alternates_whole():
    built = StaticSite("app/", address="https://club.example/elo/")
    drawn = routes.respond(Request("norm", language="fr", static_site=built)).body.decode()
    assert 'hreflang="ru" href="https://club.example/elo/ru/norm"' in drawn


def test_a_browser_is_never_redirected_but_a_missing_slash_is():
    assert page(client().get("/", headers={"accept-language": "es"})).get("lang") == "en"
    assert client().get("/de?rating=1500").url == "http://testserver/de/?rating=1500"
    missing = client().get("/ru/no/where")
    assert (missing.status_code, page(missing).get("lang")) == (404, "ru")


@pytest.mark.parametrize("address", ["/elo/es/norm", "/es/norm"])
def test_behind_a_proxy_links_keep_the_language(address):
    proxied = TestClient(create_app("/elo"))
    shown = page(proxied.get(address))
    assert shown.xpath("//link[@rel='home']/@href") == ["/elo/es/"]
    style = urljoin("/", shown.xpath("//link[@rel='stylesheet']/@href")[0])
    assert proxied.get(style).status_code == 200


@pytest.mark.parametrize("rating", [1500, "x"])
def test_json_is_the_same_under_every_language(rating):
    asked = {"rating": rating, "games": [{"opponent": 1600, "result": 1}]}
    english, other = (client().post(f"{at}/api/v1/period", json=asked) for at in ("", "/ru"))
    assert other.json() == english.json()


# A draw with someone 100 points higher is worth 0.14 in FIDE's table.
@pytest.mark.parametrize(
    ("language", "rating", "opponent"),
    [
        ("es", "1.650", "1.750"),
        ("de", "1.650", "1750"),
        ("fr", "1 650", "1\u202f750"),
        ("ru", "1.650", "1 750"),
    ],
)
def test_numbers_are_read_as_typed_and_linked_in_one_form(language, rating, opponent):
    typed = {"rating": rating, "k": "20", "o1": opponent, "r1": "0,5"}
    shown = page(client().get(f"/{language}/", params=typed))
    assert "+2,80" in text_of(shown, "headline")
    assert shown.get_element_by_id("form").action == "./?rating=1650&k=20&o1=1750&r1=0.5"


@LANGUAGES
def test_decimals_in_a_link_mean_the_same_in_every_language(language):
    link = "system=glicko2&rating=1464.051&deviation=151.516&tau=1.125&o1=1500/80.125&r1=1"
    assert [*faults(Request("", parse_qsl(link)), language)] == []
    typed = link.replace("1464.051", "1464,051").replace("151.516", "151,516")
    linked, by_hand = (text_of(page(f"/{language}/?{each}"), "headline") for each in (link, typed))
    assert by_hand == linked


def test_a_rating_field_takes_the_languages_word_for_unrated():
    shown = page("/ru/?rating=1500&o1=1600&r1=1&o2=Без+рейтинга&r2=1")
    assert shown.get_element_by_id("form").action.endswith("o2=unrated&r2=1")


@pytest.mark.parametrize(
    ("language", "count", "word"),
    [
        *(("ru", count, "пункт:") for count in (1, 21)),
        *(("ru", count, "пункта:") for count in (2, 34, Decimal("5.5"))),
        *(("ru", count, "пунктов:") for count in (5, 11, 112)),
        ("fr", Decimal("1.5"), "1,5 point\xa0"),
        ("fr", Decimal("2.5"), "2,5 points"),
        ("es", Decimal("1.5"), "1,5 puntos"),
    ],
)
def test_plurals_follow_the_language(language, count, word):
    forms = "You gain {count} point: {rating}", "You gain {count} points: {rating}"
    with speaking(locales.voice_of(language)):
        assert word in say(Message(*forms, count=count, rating=1500))


def test_numbers_and_days_follow_the_language():
    words = Joined(" ", [signed(14.2, 2), Day(date(2026, 5, 5)), Month(date(2026, 5, 5))])
    with speaking(locales.voice_of("ru")):
        assert say(words).split() == ["+14,20", "5", "мая", "2026", "май", "2026"]


def test_words_that_the_browser_kept_can_be_said_in_any_language():
    names = listed(["Ada {x}", signed(1.5, 2), Day(date(2026, 5, 5))])
    words = Joined(" ", [Message("Left out: {reasons}.", reasons=names), Message("Undo")])
    again = kept.from_data(json.loads(json.dumps(kept.to_data(words))))
    with speaking(locales.voice_of("de")):
        assert again == words != say(again) == say(words)


@pytest.mark.parametrize("template", ["{a.real}", "{a:9999}", "{a[0]}", "{", "{b}"])
def test_kept_words_with_odd_blanks_are_refused(template):
    with pytest.raises((ValueError, KeyError)):
        kept.from_data(["Message", template, "", "", {"a": 1}])


@pytest.mark.parametrize("pasted", ["1.600 0,5", "1.600;0,5", "1. Ben Ek 1.600 Remis"])
def test_pasted_lines_may_have_the_languages_numbers(pasted):
    answer = upload("/api/v1/period", {"pasted.txt": pasted}, rating="1500", k="20").json()
    assert answer["raw_change"] == 2.8
