"""Who is the same player."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elocalc.model.identity import LookAlikes, identify, match_keys, may_be
from elocalc.model.score import Score
from elocalc.model.tournament import Pairing, Player, PlayerRow, Tournament


def player(text):
    name, _, id = text.partition("#")
    return Player(name, id=id)


def games(*pairs, rounds=None, **more):
    names = list(dict.fromkeys(name for pair in pairs for name in pair))
    pairings = [
        Pairing(names.index(white), names.index(black), Score.WIN, rounds and rounds[at], line=at)
        for at, (white, black) in enumerate(pairs)
    ]
    more.setdefault("starting_list", False)
    return Tournament("", tuple(map(player, names)), tuple(pairings), **more)


def rows(*texts):
    return [PlayerRow(each.name, None, each.id) for each in map(player, texts)]


def persons(found):
    return [[each.person for each in tournament.players] for tournament in found.tournaments]


def codes(found):
    return [note.code for note in found.notes]


SAME = [
    ("Ada Dov", "ADA DOV"),
    ("Ada Dov", "Dov, Ada"),
    ("Ada Dov", "Dov,Ada."),
    ("Ada Dov", "Ada Dov\u202c"),
    ("Ada Dov", "A\u00adda\u00a0Dov\u200e"),
    ("Ada Dov", "WGM Ada Dov"),
    ("Ada Dov", "(IM) Dov, Ada"),
    ("WIM DE VRIES", "de Vries, Wim"),
    ("Jean-Luc O'Neil", "JeanLuc ONeil"),
    ("Jean-Luc Roy", "Roy, Jean Luc"),
    ("Анна Дова", "ДОВА, АННА"),
    ("Jose\u0301 Paz", "Paz, José"),
]


@pytest.mark.parametrize(("one", "other"), SAME)
def test_spellings_of_one_name_are_one_player_in_a_file_across_files_and_in_a_list(one, other):
    assert persons(identify([games((one, "X"), (other, "Y"))])) == [[0, 1, 2]]
    assert persons(identify([games((one, "X")), games((other, "Y"))])) == [[0, 1], [0, 2]]
    assert persons(identify([games((one, "X"))], rows("Z", other))) == [[1, 2]]
    assert set(match_keys(one)) & set(match_keys(other))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ada Dov", "A. Dov"),
        ("Ada Dov", "Dov"),
        ("Ada Dovbar", "Dovbra, Ada"),
        ("José Paz", "Jose Paz"),
        ("Müller, Jo", "Jo Mueller"),
        ("Wim de Vries", "de Vries"),
        ("Li Wei", "Liwei"),
        ("Jussupow, Artur", "Artur Yusupov"),
    ],
)
def test_anything_less_alike_is_pointed_out_and_not_merged(one, other):
    found = identify([games((one, "X"), (other, "Y"))])
    assert persons(found) == [[0, 1, 2, 3]]
    assert codes(found) == ["near_duplicate_names"]
    assert LookAlikes([one, "Ben Eck"]).of(other) == [one]


def test_numbered_and_unrelated_names_are_no_look_alikes():
    names = ["Player 1", "Player 2", "Board 1.2", "Board 2.1", "Ada Dov", "Ada Eck", "Ben Dov"]
    assert identify([games(*((name, "X") for name in names))]).notes == ()


@pytest.mark.parametrize(
    "tournament",
    [
        games(("Li Wei", "Wei Li"), ("X", "Y")),
        games(("Li Wei", "X"), ("Wei Li", "Y"), rounds=[1, 1]),
        games(("Li Wei", "X"), ("Wei Li", "Y"), starting_list=True),
        games(("li_wei", "X"), ("li-wei", "Y"), site_ratings="Lichess"),
        games(("Li Wei#1", "X"), ("Li Wei#2", "Y")),
    ],
)
def test_the_file_can_show_two(tournament):
    assert persons(identify([tournament])) == [[0, 1, 2, 3]]


def test_handles_match_by_case():
    found = identify([games(("LiWei", "X"), ("liwei", "Y"), site_ratings="Lichess")])
    assert persons(found) == [[0, 1, 2]]


def test_an_exact_spelling_comes_first():
    found = identify([games(("Wei Li", "X"), ("Li Wei", "X"))], rows("Li Wei", "Wei Li"))
    assert persons(found) == [[1, 2, 0]]
    assert not found.faults


def test_a_name_that_fits_two_rows_is_a_fault():
    found = identify([games(("Li Wei", "X"))], rows("Li Wei#1", "Li Wei#2"))
    assert persons(found) == [[2, 3]]
    assert "Several players are called 'Li Wei'" in str(found.faults[0])


def test_a_list_without_accents_is_matched_unless_the_file_has_its_spelling_too():
    assert persons(identify([games(("José Paz", "X"))], rows("Paz, Jose"))) == [[0, 1]]
    both = games(("José Paz", "X"), ("Jose Paz", "X"))
    assert persons(identify([both], rows("Paz, Jose"))) == [[1, 2, 0]]


def test_an_id_decides_unless_its_names_have_nothing_alike():
    listed = rows("Dov, Ada#7", "Eck, Ben#8")
    assert persons(identify([games(("Lind, Ada#7", "Эк, Бен#8"))], listed)) == [[0, 1]]
    found = identify([games(("Eck, Ben#7", "X"))], listed)
    assert persons(found) == [[1, 2]]
    assert "belongs to 'Dov, Ada'" in str(found.faults[0])
    assert codes(found) == ["identity_in_doubt"]
    assert identify([games(("Dov, Ada#7", "X"), ("Eck, Ben#7", "Y"))]).faults


@pytest.mark.parametrize(
    ("one", "other", "possible"),
    [
        ("Jussupow, Artur", "Yusupov, A", True),
        ("Ding Liren", "Liren, D.", True),
        ("Praggnanandhaa R", "Rameshbabu, Praggnanandha", True),
        ("1503014", "Dov, Ada", True),
        ("Dov, Ada", "Eck, Ben", False),
        ("Дова, Анна", "Петров, Иван", False),
    ],
)
def test_names_that_one_id_can_have(one, other, possible):
    assert may_be(one, other) == may_be(other, one) == possible


def test_nn_is_a_different_stranger_each_time():
    found = identify([games(("Ada", "NN")), games(("Ada", "N.N."), ("Ada", "?"))], rows("NN"))
    assert persons(found) == [[1, 2], [1, 3, 4]]
    assert [each.unknown for each in found.people.values()] == [False, True, True, True]


def test_an_alias_joins_and_a_name_mapped_to_itself_stays_apart():
    played = games(("A. Dov", "X"), ("a dov", "X"), ("Dov Ada", "X"), ("Ada Dov", "X"))
    found = identify([played], aliases={"A. Dov": "Ada Dov", "Dov Ada": "Dov Ada"})
    assert [each.name for each in found.tournaments[0].players] == ["Ada Dov", "X", "Dov Ada"]
    assert found.notes == ()


NAMES = st.sampled_from(["Ada Dov", "ADA DOV", "Dov Ada", "GM Ada Dov", "Ada Dov#1", "Eck#1", "NN"])


@given(
    st.lists(st.lists(st.tuples(NAMES, NAMES).filter(lambda p: p[0] != p[1]), min_size=1)),
    st.booleans(),
    st.lists(NAMES, unique=True, max_size=3),
)
def test_no_game_is_lost_and_nobody_meets_themselves(files, starting_list, listed):
    before = [games(*pairs, starting_list=starting_list) for pairs in files]
    found = identify(before, rows(*listed))
    for old, new in zip(before, found.tournaments, strict=True):
        assert len(old.pairings) == len(new.pairings)
        assert len({each.person for each in new.players}) == len(new.players)
        assert all(each.person in found.people for each in new.players)


def test_a_clubs_numbers_are_not_fides():
    listed = rows("Ada Dov#17", "Ben Eck#18", "Cy Lind#1503014")
    report = games(("Dov, Ada#24100013", "Eck, Ben#24100021"), ("Cy Lind#8603677", "X"))
    found = identify([report], listed)
    assert persons(found) == [[0, 1, 3, 4]]  # only Cy has two IDs of one kind
    assert [found.people[each].id for each in (0, 1, 3)] == ["17", "18", "8603677"]
    assert persons(identify([games(("Ada Dov#17", "X")), report]))[1][0] == 0


def test_long_numbers_that_never_agree_are_of_two_kinds():
    listed = rows("Ada Dov#200001", "Ben Eck#200002", "Cy Lind#200003")
    found = identify(
        [games(("Ada Dov#1503014", "Ben Eck#8603677"), ("Di Roy#200003", "X"))], listed
    )
    assert (persons(found), found.faults, found.people[3].id) == ([[0, 1, 3, 4]], (), "")
    one_agrees = games(("Ada Dov#1503014", "Ben Eck#8603677"), ("Cy Lind#200003", "X"))
    assert persons(identify([one_agrees], listed)) == [[3, 4, 2, 5]]
