"""The page kit's macros, drawn as a page would draw them."""

import json
import re
from datetime import date

from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.sameness import Choice, Kind, SeenEvent, SeenGame
from elocalc.model.score import Score
from elocalc.service import files
from elocalc.web.http import Request, StaticSite, Upload
from elocalc.web.kit import steps
from elocalc.web.kit.intake import Intake
from elocalc.web.kit.review import RatingShift, Review
from elocalc.web.routes import respond

NAMES = {"a": "Ada <b>", "b": "Ben"}
GAMES = b"round,white,black,result\n1,Ada,Ben,1-0\n1,Cy,Dee,0-1\n"


def drawn(request=None, **values):
    answer = steps.dialog(request or Request("event"), "kit/review_step.html", **values)
    html = json.loads(answer.body)["dialog"]
    ids = re.findall(r' id="([^"]*)"', html)
    assert len(ids) == len(set(ids))
    return html


def match(*results, name="Harbour Open"):
    games = [
        SeenGame("a", "b", Score(result), "white", round, date(2026, 1, round))
        for round, result in enumerate(results, 1)
    ]
    return SeenEvent(games, name, source="open.csv")


def test_a_sure_update_takes_one_tap_and_can_be_overruled():
    review = Review([match("1", "0", "1")], [match("1", "0", "1", "0.5")], {}, NAMES)
    html = drawn(review=review, shifts=[RatingShift("Ada", 1810, 1812)])
    assert 'value="apply">Update Harbour Open<' in html
    assert "Add as a new event" in html
    assert "data-open" not in html
    assert "1810" in html
    assert "1812" in html
    assert "Ada &lt;b&gt; ½–½ Ben" in html
    overruled = Review(review.held, review.incoming, {"event-0": "new"}, NAMES)
    assert sum(game.adds for game in overruled.comparison.games) == 4
    assert 'value="apply">Add as a new event<' in drawn(review=overruled)


def test_one_answer_stands_for_a_whole_kind_but_yields_to_a_games_own():
    held, incoming = [match(*"1111111")], [match(*"1111000")]
    first = Review(held, incoming, {}).comparison.of_kind(Kind.CHANGED)[0]
    review = Review(held, incoming, {"p-all-changed": "keep", f"p-{first.key}": "take"}, {}, "p-")
    choices = [game.choice for game in review.comparison.of_kind(Kind.CHANGED)]
    assert choices == [Choice.TAKE, Choice.KEEP, Choice.KEEP]
    assert 'id="review-p-changed" open' in drawn(review=review)


def test_whose_games_is_asked_with_the_files_players():
    request = Request("", form=[("column:round", "ignore")], uploads=[Upload("file", "g", GAMES)])
    given = Intake.of(request, (files.PLAYER, *files.READING))
    assert given.request["columns"] == "ignore=round"
    html = drawn(request, given=given, error=InputError("Many play.", "player"))
    questions = html[html.index("intake-questions") : html.index("intake-reading")]
    assert re.findall(r'<option value="(\w+)"', questions) == ["Ada", "Ben", "Cy", "Dee"]
    assert '<option value="ignore" selected>' in html
    assert "review-apply" not in html


def test_a_fault_is_shown_with_its_line_and_a_pages_advice():
    error = InputError("Odd.", source="g", line=3, advice="Use --columns.", page_advice="Pick.")
    html = drawn(given=Intake([], {}), error=error)
    assert "g, line 3: Odd. Pick." in html
    assert "--columns" not in html


def test_routine_notes_are_folded_into_one_line():
    html = drawn(notes=[Note("file_read", "One."), Note("k_assumed", "Two.")])
    assert html.index("Two.") < html.index("<summary>1 note") < html.index("One.")


def test_the_static_site_offers_only_what_it_has():
    def links(static_site):
        body = respond(Request("event", static_site=static_site)).body.decode()
        return {"./players", "./docs"} & set(re.findall(r'href="([^"]*)"', body))

    assert links(None) == {"./players", "./docs"}
    assert links(StaticSite("app/")) == set()
    assert links(StaticSite("app/", ["NOR"])) == {"./players"}
