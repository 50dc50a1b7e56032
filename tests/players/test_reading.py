"""FIDE's TXT and XML lists, as streams of players."""

import contextlib
import gzip
import random
import re
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elocalc import InputError
from elocalc.readers.formats.fide_list import FideList, ListedPlayer, ListedRating, is_fide_list
from elocalc.readers.source import Source
from tests.invented_list import PLAYERS, POOLS, as_source, as_txt, as_xml, listed
from tests.readers.reading import codes, zipped
from tests.readers.test_fuzz import ROUNDS, mutate
from tests.shared import DATA, needs_shared

TXT, XML = "".join(as_txt()), "".join(as_xml())
either_format = pytest.mark.parametrize("write", [as_txt, as_xml])
either_text = pytest.mark.parametrize("text", [TXT, XML], ids=["txt", "xml"])


def read(data, name="list", **options):
    data = data if isinstance(data, bytes) else "".join(data).encode()
    return list(FideList(Source.from_bytes(name, data), **options))


def refusal(data):
    with pytest.raises(InputError) as caught:
        read(data)
    return caught.value


@either_text
def test_every_field(text):
    sindre, oda, jorg, zoe, tiril, _ = read(text)
    assert sindre == ListedPlayer(
        *("900001", "Brandvold, Sindre", "NOR", "M", "GM", "", 1990),
        standard=ListedRating("standard", 2612, 10),
        rapid=ListedRating("rapid", 2580, 20),
    )
    assert (oda.sex, oda.born, oda.standard.active) == ("F", 2012, True)
    assert (jorg.name, jorg.standard.active) == ("Hildebrand, Jörg", False)
    assert (zoe.standard.k, zoe.blitz.k) == (None, 40)
    assert (tiril.born, tiril.rating_in("rapid")) == (None, None)


def test_the_standard_rating_stands_in_without_its_k():
    sindre = read(TXT)[0]
    assert sindre.rating_in("rapid") == ListedRating("rapid", 2580, 20)
    assert sindre.rating_in("blitz") == ListedRating("standard", 2612, k=None)


_words = st.text("abcXYZéß'-.&<", min_size=1, max_size=14)
_rating = st.tuples(st.integers(1000, 2900), st.sampled_from([0, 10, 20, 40]))
_player = st.builds(
    lambda fide_id, words, pools: listed(fide_id, ", ".join(words), **pools),
    st.integers(1, 10**10),
    st.lists(_words, max_size=3),
    st.dictionaries(st.sampled_from(POOLS), _rating),
)


@either_format
@given(players=st.lists(_player, min_size=1, max_size=5))
def test_what_is_written_is_read(write, players):
    for wrote, got in zip(players, read(write(players)), strict=True):
        assert (got.id, got.name) == (str(wrote["fideid"]), wrote["name"])
        for pool in POOLS:
            own = getattr(got, pool)
            assert (own and (own.rating, own.k or 0)) == wrote.get(pool)


SAVED = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "carriage returns": lambda text: re.sub("\r?\n", "\r", text).encode(),
    "empty lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "trimmed lines": lambda text: re.sub(r" *\r?\n", "\n", text).rstrip().encode(),
    "zip": lambda text: zipped({"readme.txt": "Rights reserved", "players": text}),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@either_text
@pytest.mark.parametrize("how", SAVED)
def test_however_it_was_saved(text, how):
    assert read(SAVED[how](text)) == read(TXT)


def test_a_title_and_a_repeated_header_are_passed_over():
    header, *rows = as_txt()
    assert read(["March list\n", header, *rows[:2], header, *rows[2:]]) == read(TXT)


def test_no_break_spaces_as_padding():
    assert read(TXT.replace(" ", "\xa0")) == read(TXT)


def test_columns_come_from_the_header():
    without_foa = [line[:109] + line[113:] for line in as_txt()]
    assert read(without_foa) == read(TXT)


@pytest.mark.parametrize("length", range(20, 27))
def test_long_titles_may_push_the_figures_right(length):
    titles = "IA,IO,FST,FT,NA,SI,DI,NI,FI"[:length]
    header, row = as_txt(PLAYERS[:1])
    assert read([header, row[:94] + titles + row[113:]]) == read(TXT)[:1]


@pytest.mark.parametrize("cell", ["I2612 ", "I 2612", "SI2612"])
def test_long_titles_may_spill_into_the_rating(cell):
    header, row = as_txt(PLAYERS[:1])
    assert read([header, row[:94] + "IA,IO,FST,FT,NA,DI," + cell + row[119:]]) == read(TXT)[:1]


def test_titles_that_overwrite_the_rating_give_no_wrong_one():
    header, row = as_txt(PLAYERS[:1])
    error = refusal([header, row[:94] + "IA,IO,FST,FT,NA,DI,SI12  " + row[119:]])
    assert (error.line, "rating is not in its column" in error.message) == (2, True)


def test_a_name_longer_than_its_column():
    name = "Abcdefghi " * 6 + "Brandvold"
    (player,) = read(as_txt([listed(7, name, standard=(1700, 20))]))
    assert (player.name, player.federation, player.standard.rating) == (name, "NOR", 1700)


@either_format
@pytest.mark.parametrize(
    ("name", "given_pool", "pool", "notes"),
    [
        ("rapid_rating_list.zip", None, "rapid", []),
        ("standard_rating_list.zip", "blitz", "blitz", []),
        ("blitz/list", None, "standard", ["list_pool_assumed"]),
    ],
)
def test_which_pool_one_pools_list_is_for(write, name, given_pool, pool, notes):
    found = FideList(as_source(write(pool="rapid"), name), pool=given_pool)
    assert [getattr(player, pool).rating for player in found] == [2580, 1750]
    assert (found.pools, codes(found)) == ((pool,), notes)


@pytest.mark.parametrize(
    ("text", "name", "month"),
    [
        (as_txt(pool="rapid", month="sep16"), "rapid_jan26frl.txt", date(2016, 9, 1)),
        (as_xml(pool="rapid"), "rapid_aug26frl_xml.xml", date(2026, 8, 1)),
        (as_txt(), "players_list_foa.txt", None),
    ],
)
def test_the_month_comes_from_the_header_then_the_name(text, name, month):
    assert FideList(as_source(text, name)).month == month


@either_format
def test_a_rare_bad_row_is_named_and_the_rest_are_kept(write):
    players = [listed(number, "A, B", standard=(1500, 20)) for number in range(1, 1002)]
    players[0]["fideid"] = "12x4"
    found = FideList(as_source(write(players)))
    assert len(list(found)) == 1000
    assert codes(found) == ["list_rows_skipped"]
    assert "line 2: '12x4' is not a FIDE ID" in found.notes[0].text


BROKEN = {
    "not FIDE's rating list": "white,black,result\nA,B,1-0\n",
    "holds no players": TXT.splitlines(keepends=True)[0],
    "cut short here": TXT[:-40],
    "XML is broken or cut short": XML[:-40],
    "does not have the columns": TXT.replace("B-day", "Born "),
    "'9612' is not a rating": XML.replace("2612", "9612"),
    "too long": TXT + "9" * 5000,
    "holds no player": "<playerslist><player><name>" + "a" * 500_000,
    "XML entities": '<!DOCTYPE playerslist [<!ENTITY a "aaaa">]>' + XML.replace("Oda", "&a;"),
    "several lists": zipped({"a.txt": TXT, "b.xml": XML}),
    "archive is damaged": zipped({"a.txt": TXT})[:-30],
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_list_is_refused_with_its_cause(cause):
    error = refusal(BROKEN[cause])
    assert cause in error.message
    assert str(error).startswith("list")


@either_text
def test_a_list_is_told_by_its_content(text):
    assert is_fide_list(as_source(text, "games.csv"))
    assert not is_fide_list(as_source("ID Number,Name,Fed\n", "players_list.txt"))


@either_text
def test_mutated_lists_raise_nothing_but_input_error(text):
    for number in range(25 * ROUNDS):
        with contextlib.suppress(InputError):
            for player in read(mutate(text.encode(), random.Random(number))):
                assert player.id.isdigit()


@needs_shared
class TestRealLists:
    def real(self, name):
        return FideList(Source.from_path(DATA / "lists" / name))

    @pytest.mark.parametrize(
        ("name", "count", "starts"),
        [
            ("combined-2018.txt", 400, {"standard": 113, "rapid": 126, "blitz": 139}),
            ("rapid-2026-03-aho.txt", 38, {"rapid": 113}),
        ],
    )
    def test_txt_agrees_with_the_documented_columns(self, name, count, starts):
        lines = (DATA / "lists" / name).read_text("latin-1").splitlines()[1:]
        found = self.real(name)
        assert (len(lines), found.pools) == (count, tuple(starts))
        for line, player in zip(lines, found, strict=True):
            assert (player.id, player.federation) == (line[:15].strip(), line[76:79].upper())
            for pool, at in starts.items():
                own = getattr(player, pool)
                figures = [own.rating, own.games, own.k or 0] if own else []
                assert figures == [int(each) for each in line[at : at + 13].split()]
        assert found.notes == []

    @pytest.mark.parametrize("name", ["players_list-2012.xml", "legacy-irl.xml"])
    def test_xml_agrees_with_its_rating_elements(self, name):
        elements = (DATA / "lists" / name).read_text("utf-8").split("</player>")[:-1]
        for element, player in zip(elements, self.real(name), strict=True):
            written = re.search(r"<rating>(\d+)", element)
            assert getattr(player.standard, "rating", 0) == (int(written[1]) if written else 0)
            assert player.id == re.search(r'(?:<fideid>|FIDEID=")(\d+)', element)[1]

    def test_old_titles_and_whole_birth_dates(self):
        players = {player.id: player for player in self.real("legacy-irl.xml")}
        assert (players["2500914"].title, players["2500914"].born) == ("GM", 1967)

    def test_a_list_from_before_2012_is_refused_for_its_layout(self):
        with pytest.raises(InputError, match="before October 2012"):
            self.real("legacy-2011-03.txt")
