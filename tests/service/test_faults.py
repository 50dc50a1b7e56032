"""What is amiss with a request, as data; and the doubts that an answer carries as notes."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elocalc.model.errors import InputError
from elocalc.service.faults import fault_of, faults_in, waiting_for
from elocalc.service.files import FILE_INPUTS
from elocalc.service.initial import INITIAL
from elocalc.service.norm import NORM
from elocalc.service.performance import PERFORMANCE
from elocalc.service.period import PERIOD
from elocalc.service.plan import PLAN
from tests.doors import codes, run, run_json

WIN = {"opponent": "1900", "result": "1"}


def kinds(command, **request):
    return {fault.field: fault.kind for fault in faults_in(command, request)}


def test_every_fault_at_once_with_its_row():
    games = [WIN, {"result": "1"}, {"opponent": "205", "result": "2"}, {"opponent": "1900.5"}]
    assert kinds(PLAN, rating="192", date="2062-03-01", target="6.5", born="11", games=games) == {
        "rating": "doubtful",
        "date": "doubtful",
        "target": "doubtful",
        "born": "wrong",
        "games[1].opponent": "missing",
        "games[2].opponent": "doubtful",
        "games[2].result": "wrong",
        "games[3].opponent": "wrong",
    }


def test_faults_in_events_and_in_a_rows_details():
    events = [{"games": [WIN]}, {"date": "2062-01-01", "k": "x", "games": [WIN, {"result": "0"}]}]
    assert kinds(PERIOD, rating="1800", events=events) == {
        "events[1].date": "doubtful",
        "events[1].k": "wrong",
        "events[1].games[1].opponent": "missing",
    }
    assert kinds(NORM, games=[WIN | {"federation": "Austria"}, WIN | {"federation": "DEU"}]) == {
        "games[1].federation": "wrong"
    }


@pytest.mark.parametrize(
    "request_",
    [
        {"rating": "1200", "games": [WIN, {"result": "bye"}, {"opponent": "unrated"}]},
        {"system": "uschess", "rating": "192", "games": [{"opponent": "150", "result": "1"}]},
        {"system": "uschess", "rating": "unrated", "games": [WIN]},
        {"system": "glicko2", "rating": "1500/80", "games": [{"opponent": "1400/60"}]},
        {"rating": "2350", "k": "10", "born": "1980", "games": [WIN]},  # once rated 2400
        {"rating": "1700", "k": "40", "born": "1980", "games": [WIN]},  # a newcomer
    ],
)
def test_ordinary_input_has_none(request_):
    assert faults_in(PERIOD, request_) == []
    PERIOD.ask(request_)


def test_the_headline_says_what_it_waits_for_in_the_forms_words():
    faults = faults_in(PERIOD, {"born": "x", "k": "0", "games": [{"result": "1"}]})
    missing, wrong = waiting_for(faults).parts
    assert missing.arguments["fields"] == "Your rating and Opponent's rating"
    assert wrong.arguments["fields"] == "K and Birth year"


@pytest.mark.parametrize(
    ("command", "request_", "expected"),
    [
        (PLAN, {"rating": 1800, "games": [WIN]}, ("remaining", "Games to come", "missing")),
        (PERIOD, {"rating": 1800, "born": 2099, "games": [WIN]}, ("born", "Birth year", "wrong")),
        (PERIOD, {"rating": 1800}, ("games", "A game", "missing")),
        (PERFORMANCE, {"score": "6/9"}, ("average_opponent", "Opponents' average", "missing")),
    ],
)
def test_a_refusal_as_a_fault(command, request_, expected):
    with pytest.raises(InputError) as refused:
        command.ask(request_)
    fault = fault_of(refused.value, command, request_)
    assert (fault.field, fault.label, fault.kind) == expected


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("period 1800 1900:1 --date 2062-01-10", "date_doubtful"),
        ("plan 1800 1900 --target 6.5", "target_doubtful"),
        ("performance --average 210 --score 5/9", "rating_doubtful"),
        ("period 1900 2350:1 --k 20 --born 2011 --date 2026-01-10", "k_contradicted"),
        ("game 2410 2350 1 --k 20", "k_contradicted"),
    ],
)
def test_a_doubt_is_a_note(line, code):
    assert code in codes(run_json(*line.split()))


@pytest.mark.parametrize(
    "line", ["period 8/7 1900:1", "period 1800 8/7:1", "plan 1800 1900 --target 8/7"]
)
def test_a_score_typed_for_a_rating(line):
    said = run(*line.split()).stderr
    assert "looks like a score" in said
    assert "deviation" not in said


TYPED = st.sampled_from(
    [
        *("1850", "2011", "192", "20", "1", "6.5", "8/7", "1500/80", "-3", "1850.5"),
        *("x", "?", "bye", "unrated", "GM", "NOR", "2026-01-10", "2062-01-10"),
    ]
)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.sampled_from([PERIOD, PLAN, PERFORMANCE, NORM, INITIAL]), st.data())
def test_what_is_marked_as_missing_or_wrong_is_what_gets_refused(command, data):
    system = data.draw(st.sampled_from(list(command.taken)))
    takes = command.taken[system]

    def some(inputs):
        names = [each.name for each in inputs if each not in FILE_INPUTS]
        return st.dictionaries(st.sampled_from(names), TYPED, max_size=2)

    rows = data.draw(st.lists(some(takes.row_inputs).map(WIN.__or__), min_size=1, max_size=2))
    typed = takes.trim({"system": system, "rating": "1800", "games": rows})
    typed |= data.draw(some(takes.inputs))
    refused = [fault for fault in faults_in(command, typed) if fault.kind != "doubtful"]
    assert all(fault.label for fault in refused)
    try:
        command.ask(typed)
    except InputError as error:
        fault = fault_of(error, command, typed)
    else:
        assert refused == []
        return
    assert fault.label
    assert not re.search(r"option|--|\w_\w", fault.message)
