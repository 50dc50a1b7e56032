"""A whole list asks for no advice, and must lose nothing else by that."""

from elocalc import Game, fide


def test_without_advice_only_the_advice_goes():
    games = [Game(2650, "win"), Game(1200, "win"), Game(None, "win")]
    full, brief = (fide.rate(2190, games, on="2026-01-10", in_list=each) for each in (False, True))
    assert (brief.games, brief.new_rating) == (full.games, full.new_rating)
    kept = [note.code for note in brief.notes]
    assert kept == ["k_assumed", "unrated_opponent"]
    gone = {note.code for note in full.notes} - set(kept)
    assert gone == {"k_alternative", "cap_used", "opponent_below_floor", "title_threshold"}
