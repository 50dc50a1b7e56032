"""The JSON API against its contract."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from elocalc.systems.registry import SYSTEMS
from elocalc.web.api import reports
from tests.doors import client, post, upload

DRAW = {"opponent": 1600, "result": "draw"}
WITH_EXAMPLES = [report.command for report in reports().values() if report.command.example]


def test_period_has_the_contract_s_fields():
    answer = post(
        "period", system="fide", rating=1500, k=20, date="2026-01-10", games=[DRAW]
    ).json()
    event = {"rules": "2025-10-01", "rating": 1500, "k": 20, "effective_k": 20, "raw_change": 2.8}
    figures = {"system": "fide", "rated_games": 1, "score": 0.5, "expected": 0.36, "change": 3}
    game = {"opponent": 1600, "score": 0.5, "rated": True, "difference": -100, "expected": 0.36}
    assert answer.items() >= (event | figures | {"new_rating": 1503, "below_floor": False}).items()
    assert answer["games"][0].items() >= (game | {"change": 2.8}).items()
    assert answer["events"] == [{"date": "2026-01-10", **event}]
    assert (answer["working"][0].keys(), answer["notes"]) == ({"text", "article"}, [])


def test_events_take_the_place_of_games():
    event = {"date": "2025-10-31", "rating": 2000, "games": [{"opponent": 2000, "result": 1}]}
    assert post("period", rating=2040, k=20, events=[event]).json()["new_rating"] == 2050


def test_null_is_an_input_not_given_or_an_unrated_opponent():
    answer = post("period", rating=1500, k=None, games=[{"opponent": None, "result": 1}]).json()
    assert (answer["k"], answer["games"][0]["reason"]) == (20, "unrated_opponent")


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"games": [DRAW]}, "rating"),
        ({"rating": 1e9, "games": [DRAW]}, "rating"),
        ({"rating": True, "games": [DRAW]}, "rating"),
        ({"rating": 1500, "games": [DRAW], "kk": 20}, "kk"),
        ({"rating": 1500, "games": [DRAW], "tau": 0.5}, "tau"),
        ({"rating": 1500, "games": "1600:1"}, "games"),
        ({"rating": 1500, "games": [DRAW, 1600]}, "games[1]"),
        ({"rating": 1500, "games": [DRAW, {"result": 1}]}, "games[1].opponent"),
        ({"rating": 1500, "games": [DRAW | {"score": 1}]}, "games[0].score"),
        ({"rating": 1500, "games": [DRAW] * 701}, "games"),
        ({"rating": 1500, "events": [{"games": [DRAW] * 351}] * 2}, "games"),
        ({"rating": 1500, "games": [DRAW], "events": []}, "events"),
        ({"rating": 1500, "events": [{"games": [DRAW]}, {"k": 0}]}, "events[1].k"),
        (
            {"rating": 1500, "events": [{"games": [DRAW | {"result": 2}]}]},
            "events[0].games[0].result",
        ),
        ({"rating": 1500, "file": "games.csv"}, "file"),
    ],
)
def test_bad_input_is_a_problem_that_names_the_field(body, field):
    response = post("period", **body)
    assert response.headers["content-type"] == "application/problem+json"
    assert (response.status_code, response.json()["status"]) == (422, 422)
    assert response.json()["field"] == field


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"[]", b"\xff", b"[" * 100_000, b'{"rating": NaN}', b'{"rating": 1e-999999999}',
     b'{"rating": ' + b"9" * 5000 + b"}", b'{"rating": "\\ud800"}'],
    ids=range(9),
)  # fmt: skip
def test_a_broken_body_is_refused(body):
    assert client().post("/api/v1/game", content=body).status_code == 422


def test_an_oversized_body_is_refused_with_its_limit_even_without_a_stated_length():
    for content in (b" " * 262_145, iter([b" " * 200_000] * 2)):
        response = client().post("/api/v1/game", content=content)
        assert (response.status_code, "256 KB" in response.json()["detail"]) == (413, True)


def test_an_oversized_or_broken_upload_is_refused():
    response = upload("/api/v1/period", {"big.csv": b" " * (20 * 1024**2 + 1)}, rating=1500)
    assert (response.status_code, "20 MB" in response.json()["detail"]) == (413, True)
    for kind in ("multipart/form-data", "multipart/form-data; boundary=x"):
        broken = client().post("/api/v1/period", content=b"??", headers={"content-type": kind})
        assert broken.status_code == 422


def test_other_refusals_are_problems_too():
    assert client().get("/api/v1/game").json()["status"] == 405
    assert post("nothing").json()["status"] == 404


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(-5, 4005) | st.floats(-1, 5000) | st.text(max_size=6),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["opponent", "result", "games", "date", "k"]), inner)
    ),
    max_leaves=5,
)


@pytest.mark.parametrize("command", WITH_EXAMPLES, ids=lambda command: command.name)
@settings(max_examples=40)
@given(data=st.data())
def test_no_value_in_any_field_breaks_the_server(command, data):
    system = data.draw(st.sampled_from(list(command.taken)))
    takes = command.taken[system]
    name = data.draw(st.sampled_from(sorted(takes.names)))
    body = {**takes.trim(command.example), "system": system, name: data.draw(JUNK)}
    assert post(command.name, **body).status_code in (200, 422)


@pytest.mark.parametrize(
    ("name", "system"),
    [(name, system) for name in ("game", "period", "table") for system in SYSTEMS]
    + [(name, "fide") for name in ("k",)],
)
def test_examples_and_answers_fit_the_openapi_document(name, system):
    command = next(each for each in WITH_EXAMPLES if each.name == name)
    described = client().get("/openapi.json").json()["paths"][f"/api/v1/{name}"]["post"]
    body = command.taken[system].trim(command.example) | {"system": system}
    for part, value in (
        (described["requestBody"], body),
        (described["responses"]["200"], post(name, **body).json()),
    ):
        Draft202012Validator(part["content"]["application/json"]["schema"]).validate(value)


def test_health():
    assert client().get("/health").json()["status"] == "ok"


def test_a_name_that_utf_8_cannot_hold_still_gets_an_answer():
    games = "white,black,result,white_rating,black_rating\nAna+2AA-,Ben,1-0,1500,1600\n"
    files = {"file": ("games.csv", games)}  # in UTF-7, +2AA- is half a surrogate pair
    for address in ("/api/v1/event", "/event"):
        assert client().post(address, files=files, data={"encoding": "utf-7"}).status_code < 500
