import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elocalc.model.errors import TooLargeError
from elocalc.readers.detect import read
from elocalc.readers.source import Source
from tests import invented
from tests.readers.reading import essence, reading, refusal, tournament, upload

TEXT_FORMATS = ("trf", "pgn", "csv")


@pytest.mark.parametrize("kind", invented.WRITERS)
def test_an_event_reads_the_same_from_every_format(kind):
    event = invented.event(41, 7, pending=True, forfeits=0.1)
    found = reading(invented.WRITERS[kind](event))
    assert found.format == (kind if kind in ("trf", "pgn") else "table")
    assert [essence(each) for each in found.tournaments] == [essence(event)]


@settings(max_examples=25)
@given(st.integers(2, 30), st.integers(1, 6), st.integers(), st.sampled_from(TEXT_FORMATS))
def test_any_event_survives_writing_and_reading(players, rounds, seed, kind):
    event = invented.event(players, rounds, seed=seed, forfeits=0)
    assert essence(tournament(invented.WRITERS[kind](event))) == essence(event)


@pytest.mark.parametrize("kind", TEXT_FORMATS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r", "\r\r\n", " \r\n"])
def test_however_it_was_saved(kind, encoding, end):
    event = invented.event()
    lines = ["", *invented.WRITERS[kind](event).decode().splitlines()]
    assert essence(tournament(end.join(lines).encode(encoding))) == essence(event)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" \r\n", "empty"),
        (b"%PDF-1.7 ...", "a PDF"),
        (b"\x89PNG\r\n", "a picture"),
        (b"\x01\x00\x00\x02binary\x00\x00data", "not text"),
        (b"Dear arbiter, here are the games.", "No TRF, PGN or table"),
    ],
)
def test_what_holds_no_games_is_refused_by_name(data, cause):
    error = refusal(data)
    assert cause in error.message
    assert (error.source, error.field) == ("file", "file")


@pytest.mark.parametrize(
    "text",
    [
        "white,black,result\n" + "a,b,1\n" * 200_001,
        "white,black,result\n" + "," * 2_000_001,
        "<table>" + "<td>" * 600_001,
        '[Event "?"]\n{' + "x" * (9 << 20),
    ],
    ids=["rows", "cells", "tags", "comment"],
)
def test_an_upload_of_too_many_small_things_is_refused(text):
    assert isinstance(refusal(text), TooLargeError)


def test_text_formats_load_no_heavy_library():
    script = (
        "import sys; from elocalc.readers import detect, source;"
        "detect.read(source.Source.from_bytes('', b'opponent,result\\n1600,1'));"
        "print({'html.parser', 'python_calamine', 'backports.zstd'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_a_file_for_each_round_is_one_event():
    event = invented.event(20, 3, forfeits=0)
    files = [
        upload(write(replace(event, pairings=event.pairings[start : start + 10])), name)
        for name, write, start in (
            ("3.pgn", invented.as_pgn, 20),
            ("1.pgn", invented.as_pgn, 0),
            ("2.csv", invented.as_csv, 10),
        )
    ]
    found = read(*files)
    assert [essence(each) for each in found.tournaments] == [essence(event)]
    assert found.source == "3.pgn, 1.pgn, 2.csv"


def test_a_players_sex():
    event = invented.event(4, 1)
    marked = [replace(p, sex=mark) for p, mark in zip(event.players, "wFm ", strict=True)]
    trf = invented.as_trf(replace(event, players=marked))
    table = "No,Name,sex,Rtg,1.Rd\n1,A,w,1500,2w1\n2,B,F,,1b0\n3,C,M,,4w1\n4,D,,,3b0"
    for data in (trf, table):
        assert [player.sex for player in tournament(data).players] == ["f", "f", "m", ""]


@pytest.mark.parametrize(
    ("module", "kind"),
    [("formats.pgn_tags", "pgn"), ("formats.workbook", "xlsx"), ("detect", "trf")],
)
def test_an_upload_is_refused_when_its_time_is_up(monkeypatch, module, kind):
    monkeypatch.setattr(f"elocalc.readers.{module}.UPLOAD_SECONDS", 0)
    data = invented.WRITERS[kind](invented.event())
    assert "seconds to read" in refusal(data).message
    assert read(Source.from_bytes("local", data)).tournaments
