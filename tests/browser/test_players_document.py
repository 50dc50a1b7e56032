"""The released calculator's players join the season's: nobody twice, and no two as one."""

import pytest

from tests.browser.season import HARBOUR, ada, document

_ADD = """async ([content, olds, hands]) => {
  const script = document.querySelector("script[type=module]").src;
  const { add } = await import(new URL("players/released-calculator.js", script));
  add(content, { olds, hands });
  add(content, { olds, hands });
  return content;
}"""


def hand(player, *opponents):
    rows = [{"o": str(rating), "r": "1"} for rating in opponents]
    return {
        "id": f"h{player}",
        "player": player,
        "day": "2026-09-06",
        "fields": {},
        "events": [{"rows": rows}],
    }


@pytest.fixture
def page(open_page):
    return open_page()


def test_who_is_joined(page):
    page.goto("reference")
    for olds, games, players in (
        ([{"applicant": "DOV, Ada"}], (), 1),
        ([{"applicant": "Ada Dov", "born": "1980"}], (), 2),
        ([{"applicant": "Bo Dov", "fide:rating": "2285"}], (), 2),
        ([{"applicant": "Ada Dov"}, {"applicant": "Ada Dov"}], (), 3),
        ([{"fide:rating": "2285"}], (), 1),
        ([{"elo:rating": "2285"}], (), 2),
        ([{"fide:rating": "2290"}], (2450, 2390), 1),
        ([{"fide:rating": "2290"}], (2450,), 2),
    ):
        listed = [{"id": str(number), "fields": fields} for number, fields in enumerate(olds)]
        held = document(ada(HARBOUR, uid="ada"))
        after = page.evaluate(_ADD, [held, listed, [hand("0", *games), hand(None, 1500)]])
        assert len(after["players"]) == players, olds
        assert after["players"][0]["events"] == [HARBOUR]
        owner = after["players"][0 if players == 1 else 1]
        assert [each["uid"] for each in owner["calculator"]["hands"]] == ["h0"]
        assert [each["uid"] for each in after["hands"]] == ["hNone"]
