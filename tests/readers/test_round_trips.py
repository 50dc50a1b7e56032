"""Random events, written as each program writes them, are read back as the same games."""

from hypothesis import given, settings
from hypothesis import strategies as st

from elocalc.model.score import Score
from tests import invented
from tests.readers.reading import reading, tournament

EVENTS = st.builds(
    lambda half, rounds, seed: invented.event(
        2 * half, min(rounds, 2 * half - 1), seed=seed, forfeits=0
    ),
    st.integers(3, 12),
    st.integers(3, 5),
    st.integers(0, 10**6),
)
FIGURES = {Score.WIN: "1", Score.DRAW: "½", Score.LOSS: "0"}
SIGNS = {Score.WIN: "+", Score.DRAW: "=", Score.LOSS: "-"}
NOTATIONS = [
    *("{no}{colour}{figure}", "{no} {colour} {figure}", "{no}/{colour}/{figure}"),
    *("{figure} {colour} {no}", "{colour} {no} {figure}", "{sign}{colour}{no}"),
    *("{sign} {no}{colour}", "{colour}{no}{sign}", "{no}{colour}{sign}"),
]
# Each language's headings for the number, name, rating and round, and its colours' initials.
LANGUAGES = [
    ("No.", "Name", "Rtg", "Rd {}", "wb"),
    ("Nº", "Nombre", "Elo", "{}.Rd", "bn"),
    ("Pl", "Nom", "Elo", "R {}", "BN"),
    ("Nr.", "Teilnehmer", "ELO", "{}", "ws"),
    ("Pos", "Giocatore", "Elo", "Turno {}", "BN"),
    ("Nº", "Nome", "Rating", "{}ª", "bp"),
    ("Nr", "Naam", "Rating", "Ronde {}", "wz"),
    ("Nr", "Nazwisko Imię", "Ranking", "Runda {}", "bc"),
    ("№", "ФИО", "Рейтинг", "{} тур", "бч"),
]


def played(event):
    return {
        (player.name, player.rating): sorted(
            (game.name, game.result, game.colour) for other, game in card if other is not None
        )
        for player, card in zip(event.players, event.cards(), strict=True)
    }


def written(rows, layout):
    if layout != "html":
        return "\n".join(layout.join(map(str, row)) for row in rows)
    cells = ("".join(f"<td>{cell}</td>" for cell in row) for row in rows)
    return f"<html><body><table><tr>{'<tr>'.join(cells)}</table></body></html>"


LAYOUTS = st.sampled_from([";", "\t", "html"])


@settings(max_examples=150)
@given(EVENTS, st.sampled_from(NOTATIONS), st.sampled_from(LANGUAGES), LAYOUTS)
def test_a_swiss_crosstable(event, notation, language, layout):
    *headings, round_heading, initials = language
    cards = event.cards()
    rows = [[*headings, *(round_heading.format(n + 1) for n in range(len(cards[0])))]]
    for number, (player, card) in enumerate(zip(event.players, cards, strict=True), 1):
        cells = [
            notation.format(
                no=other + 1,
                colour=initials[game.colour == "black"],
                figure=FIGURES[game.result],
                sign=SIGNS[game.result],
            )
            for other, game in card
        ]
        rows.append([number, player.name, player.rating or "", *cells])
    assert played(tournament(written(rows, layout))) == played(event)


@given(st.integers(2, 5), st.integers(0, 10**6), st.sampled_from(LANGUAGES), LAYOUTS, st.data())
def test_a_round_robins_square(half, seed, language, layout, data):
    size = 2 * half
    names = [invented.name(index) for index in range(size)]
    halves = st.lists(st.integers(0, 2), min_size=size * size, max_size=size * size)
    scores = data.draw(halves)
    marks = data.draw(st.sampled_from([("0", "½", "1"), ("0", "0,5", "1"), ("L", "D", "W")]))
    named = data.draw(st.booleans())
    order = data.draw(st.permutations(range(size))) if named else range(size)

    def score(own, other):
        return scores[own * size + other] if own < other else 2 - scores[other * size + own]

    rows = [[*language[1:3], *(names[at] if named else at + 1 for at in order)]]
    for own, name in enumerate(names):
        rows.append(
            [name, 1500 + own, *("x" if at == own else marks[score(own, at)] for at in order)]
        )
    found = tournament(written(rows, layout))
    assert len(found.pairings) == size * (size - 1) // 2
    assert all(each.result.half_points == score(each.white, each.black) for each in found.pairings)


@given(
    EVENTS,
    st.sampled_from([invented.as_trf, invented.as_pgn]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_a_report_however_it_was_saved(event, write, encoding, line_end):
    assert played(
        tournament(line_end.join(write(event).decode().splitlines()).encode(encoding))
    ) == played(event)


@given(
    EVENTS, st.sampled_from([invented.as_trf, invented.as_pgn, invented.as_csv]), st.integers(2, 3)
)
def test_a_file_pasted_again_is_read_once(event, write, copies):
    found = reading(write(event) * copies)
    assert [played(each) for each in found.tournaments] == [played(event)]
