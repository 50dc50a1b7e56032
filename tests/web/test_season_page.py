"""What the season's page answers to its scripts."""

import copy
import json
import random

from tests.browser.season import HARBOUR, VERSION_1, ada, document, event
from tests.doors import client, page, text_of
from tests.invented_list import imported


def post(content, today="2026-12-20", **fields):
    files = {"document": ("document.json", json.dumps(content))}
    return client().post("/season", files=files, data={"today": today, **fields})


def test_a_list_that_is_due_is_taken_from_the_imported_one(tmp_path, monkeypatch):
    monkeypatch.setenv("ELOCALC_DATA_DIR", str(tmp_path))
    imported(tmp_path)
    published = [{"list": "2026-02", "rating": 1630, "k": 40}]
    games = event("Winter", "2026-02-07", (1630, "win"))
    player = {"fide_id": "900002", "published": published, "events": [games]}
    shown = page(post(document(player), "2026-03-02"))
    assert "should say 1650. The imported list says 1655" in text_of(shown, "prompts")
    (entry,) = shown.xpath("//*[@data-do='confirm']/@data-entry")
    assert json.loads(entry) == {"system": "fide", "list": "2026-03", "rating": 1655, "k": 40}


def test_a_fault_is_named_in_the_pages_words_with_the_item_to_open():
    games = [{"opponent": 2400, "result": "win"}, {"uid": "g", "opponent": "x", "result": "win"}]
    response = post(document(ada({**HARBOUR, "games": games})))
    assert response.status_code == 422
    assert text_of(page(response), "standing").startswith(
        "Harbour Open · Game 2 · Opponent's rating"
    )
    assert page(response).xpath("//*[@id='standing']//@data-uid") == ["g"]


def test_an_event_before_the_first_rating_says_that_it_does_not_count():
    shown = page(post(document(ada(event("Summer", "2026-07-01", (2400, "win"))))))
    assert "not counted" in text_of(shown, "figures")


def test_any_value_in_any_field_gets_an_answer_or_a_message():
    rng, whole = random.Random(12), json.loads(VERSION_1.read_text(encoding="utf-8"))
    whole["players"] = [{**whole["players"][0], "uid": "ada"}]
    asked = [
        {},
        {"view": "goals"},
        {"view": "history"},
        {"export": "csv"},
        {"view": "worth"},
        {"step": "bring", "link": "o1=2400&r1=1", "shown": "ada"},
        {"step": "bring", "link": "o1=2400&r1=1", "shown": "ada", "action": "apply"},
        {"step": "keep", "record": "ada"},
    ]
    for _ in range(90):
        changed = holder = copy.deepcopy(whole)
        while True:
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            key = "players" if holder is changed else key
            if not (holder[key] and isinstance(holder[key], dict | list)) or rng.random() < 0.1:
                break
            holder = holder[key]
        holder[key] = rng.choice([None, "", "<i>", -1, 1e99, 0.5, True, [], [1], {}, {"a": 1}])
        response = post(changed, **rng.choice(asked))
        assert response.status_code in (200, 422)
        assert "html" not in response.headers["content-type"] or "<i>" not in response.text


def test_a_figure_is_asked_for_once_its_list_can_be_out():
    season = document(ada(HARBOUR))
    for today, offered in (("2026-09-29", "not yet out"), ("2026-09-30", "Enter")):
        assert text_of(page(post(season, today)), "checks").endswith(offered)
