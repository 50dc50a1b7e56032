import tracemalloc
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elocalc import InputError
from elocalc.readers.formats import pgn_tags
from elocalc.readers.formats.pgn_tags import plies, read_tags
from tests import invented
from tests.readers.reading import codes, games, reading, refusal, tournament, upload


def game(white="Ada", black="Ben", result="1-0", moves="1. e4 e5", **tags):
    tags = {"Event": "Open", "White": white, "Black": black, "Result": result} | tags
    head = "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items() if value is not None)
    return f"{head}\n{moves} {result}\n\n"


def names(text):
    return [values for values, _, _ in read_tags(upload(text), ("White", "Black"))]


@pytest.mark.parametrize(
    "comment",
    [
        '{ He said "no"; then left }',
        '{ As in\n\n[Event "Other"]\n[White "Nobody"]\n\n1. d4 }',
        "{ [%clk 1:00:00]\n[%eval 0.3] }",
        '; an open brace { and [White "Nobody"]\n',
        '\n% [White "Nobody"]\n',
        "{ a brace { within }",
    ],
)
def test_whatever_the_comments_hold(comment):
    text = game(moves=f"1. e4 {comment} e5") * 3 + game("Cyd", "Dee")
    assert games(tournament(text)) == ["Ada Ben 1"] * 3 + ["Cyd Dee 1"]


@given(st.lists(st.text('["]; \n\\%Ww', max_size=12), min_size=1, max_size=6), st.integers(1, 200))
def test_no_comment_or_block_boundary_changes_the_games(comments, block):
    text = "".join(game(f"W{n}", moves=f"1. e4 {{{each}}} e5") for n, each in enumerate(comments))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pgn_tags, "_BLOCK", block)
        found = list(read_tags(upload(text), ("White", "Black"), lines=True))
    starts = [n for n, line in enumerate(text.split("\n"), 1) if line == '[Event "Open"]']
    assert [(values, line) for values, _, line in found] == [
        ((f"W{n}", "Ben"), line) for n, line in enumerate(starts)
    ]


@pytest.mark.parametrize(
    "text",
    [
        '[White "A"][Black "B"] 1. e4 e5 1-0 [White "C"][Black "D"] 1. e4 e5 1-0',
        '[White "A"]\n[Black "B"]\n[White "C"]\n[Black "D"]',
        '[White "A"]\n\n[Black "B"]\n\n[White "C"]\n\n[Black "D"]\n',
        'Round 1\n\n [ white  "A" ]\n[BLACK "B"]\n*\n\ufeff[Black "D"]\n[White "C"]\n*',
    ],
)
def test_loose_layouts(text):
    assert names(text) == [("A", "B"), ("C", "D")]


def test_quotation_marks_in_a_value():
    text = game() + game(r"A \"Ace\" \\", 'B "Bee" C') * 2
    assert names(text)[1:] == [('A "Ace" \\', 'B "Bee" C')] * 2


@pytest.mark.parametrize(
    ("moves", "count"),
    [
        ("1-0", 0),
        ("{ e4 e5 were expected } 1-0", 0),
        ("1. e4 1-0", 1),
        ("1. e4 $1 { then e5 } (1. d4 d5) 1-0", 1),
        ("1.e4 e5", 2),
        ("1. Sf3!? (1. d4) 1... Sf6", 2),
        ("31... Qxh2# 0-1", 2),
    ],
)
def test_plies(moves, count):
    assert plies(moves) == count


def test_a_result_without_a_move_by_black_is_a_forfeit():
    unplayed = game(moves="1. e4") + game(result="0-1", moves="") + game(result="1/2-1/2", moves="")
    assert games(tournament(game() + unplayed)) == [
        f"Ada Ben {result}" for result in ("1", "+", "-", "not-rated")
    ]
    assert codes(reading(game() + unplayed)) == ["no_moves"]


def test_unless_the_file_has_no_moves_at_all():
    assert games(tournament(game(moves="") + game(result="*", moves=""))) == [
        "Ada Ben 1",
        "Ada Ben ?",
    ]


def test_the_tag_and_the_closing_result():
    assert games(tournament(game(Result="*"))) == ["Ada Ben 1"]
    assert refusal(game(Result="0-1")).field == "result"


def test_events_time_controls_variants_and_years_stay_apart():
    text = (
        game(TimeControl="900+10", Date="2024.05.01")
        + game(TimeControl="15 min + 10 sec", Date="2024.05.02")
        + game(TimeControl="180+2")
        + game(Event="Cup")
        + game(Variant="Chess960")
        + game(TimeControl="900+10", Date="2025.05.01")
    )
    assert [
        (each.name, each.minutes, len(each.pairings)) for each in reading(text).tournaments
    ] == [
        ("Open", 25, 2),
        ("Open", 25, 1),
        ("Open", 5, 1),
        ("Cup", None, 1),
        ("Open (Chess960)", None, 1),
    ]


def test_a_player_is_their_id_else_their_name():
    text = (
        game("Dovbar, Ada", WhiteFideId="7")
        + game("Dovbar,A", WhiteFideId="7", WhiteElo="1900")
        + game("Dovbar, Ada")
        + game("Fenbar, Jun", "FENBAR, Jun")
        + game("?", "?")
    )
    event = tournament(text)
    assert [(each.white, each.black) for each in event.pairings] == [(0, 1)] * 3 + [(2, 3), (4, 5)]
    assert event.players[0].rating == 1900
    assert codes(event) == ["ratings_vary"]
    assert sorted(codes(reading(text))) == [
        "near_duplicate_names",
        "one_id_two_names",
    ]


def test_a_repeated_game_counts_once_and_an_impossible_one_is_pointed_out():
    event = tournament(game(Round="1") * 2 + game("Ada", "Ada"))
    assert (len(event.pairings), codes(event)) == (1, ["impossible_games"])


@pytest.mark.parametrize(
    ("tags", "site"),
    [
        ({"Site": "https://lichess.org/abcd1234"}, "Lichess"),
        ({"Site": "Chess.com"}, "Chess.com"),
        ({"Site": "https://lichess.org/broadcast/open/round-1/abcd1234"}, ""),
        ({"Site": "Chess.com", "WhiteFideId": "7"}, ""),
        ({"Site": "chess.com INT"}, ""),
    ],
)
def test_whose_ratings(tags, site):
    assert tournament(game(**tags)).site_ratings == site


def test_a_sites_export_is_put_in_order_and_keeps_each_games_rating():
    text = "".join(
        game(Site="https://lichess.org/x", UTCDate=day, UTCTime=time, WhiteElo=rating)
        for day, time, rating in [
            ("2026.03.01", "10:00:00", 1530),
            ("2026.03.01", "09:00:00", 1520),
            ("2023.01.05", "23:00:00", 1510),
        ]
    )
    event = tournament(text)
    assert [each.white_rating for each in event.pairings] == [1510, 1520, 1530]
    assert (event.players[0].rating, event.pairings[0].on) == (1510, date(2023, 1, 5))


def test_incomplete_dates():
    assert tournament(game(Date="2019.06.??")).start == date(2019, 6, 1)
    assert tournament(game(Date="2019.??.??")).start is None
    assert codes(reading(game(Date="2019.??.??"))) == ["incomplete_dates"]
    assert codes(reading(game(Date="????.??.??"))) == []


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (game() + game()[:-8], 8, "cut short"),
        (game() + game()[:25], 9, "cut short"),
        (game() + game()[:4], 8, "cut short"),
        (game() + game(moves="1. e4 { open"), 13, "no closing }"),
        (game(moves="1. e4 { open") + game(moves="1. e4 { shut }"), 6, "no closing }"),
        (game() + game(WhiteElo="24OO"), 8, "not a number"),
        (game() + game(result="2-0") + game(), 8, "not a game's result"),
        (game() + game(None, None), 8, "no White and Black"),
    ],
)
def test_faults_name_their_line_and_cause(text, line, cause):
    error = refusal(text)
    assert (error.line, cause in error.message) == (line, True)


def test_a_fault_has_its_line_even_when_lines_are_not_counted():
    with pytest.raises(InputError) as caught:
        names(game() * 6000 + '[White "cut')
    assert caught.value.line == 7 * 6000 + 1


def test_tags_stream_in_flat_memory():
    source = upload(invented.as_pgn(invented.event(100, 2), moves=40, annotated=True) * 40)
    tracemalloc.start()
    try:
        assert sum(1 for _ in read_tags(source, ("White", "Black"))) == 4000
        assert tracemalloc.get_traced_memory()[1] < 3 << 20  # of 14 MB
    finally:
        tracemalloc.stop()


def test_one_event_however_its_rounds_name_it():
    titles = ["Club Open - Round 1", "CLUB OPEN (Rd 2)", "Club Open"]
    text = "".join(game(Event=title, Round=number) for number, title in enumerate(titles, 1))
    assert (tournament(text).name, len(tournament(text).pairings)) == ("Club Open", 3)
    legs = game(Event="Grand Prix Round 2", Round=5) + game(Event="Grand Prix Round 3", Round=5)
    assert len(reading(legs).tournaments) == 2


def test_a_blitz_play_off_stays_apart():
    text = game(EventType="tourn") + game(EventType="k.o. (blitz)")
    assert [event.name for event in reading(text).tournaments] == ["Open", "Open (blitz)"]


def test_a_casual_game_on_lichess_is_not_rated():
    text = game(Event="Casual blitz game", Site="https://lichess.org/abcd1234")
    assert games(tournament(text)) == ["Ada Ben not-rated"]
    assert games(tournament(game(Event="Casual Friday Open"))) == ["Ada Ben 1"]


@pytest.mark.parametrize(
    ("tag", "score"), [("false", "not-rated"), ("No", "not-rated"), ("true", "1")]
)
def test_a_rated_tag_says_whether_a_game_counts(tag, score):
    assert games(tournament(game(Rated=tag))) == [f"Ada Ben {score}"]
