import bz2
import gzip
import io
import tracemalloc
import zipfile

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from elocalc.model.errors import InputError, TooLargeError
from elocalc.readers.formats.text import open_text
from elocalc.readers.formats.unpack import unpack
from elocalc.readers.source import Source
from tests import invented
from tests.readers.reading import codes, essence, reading, refusal, tournament, upload, zipped, zstd

TRF = invented.as_trf(invented.event())
PACKERS = {
    "zip": lambda data: zipped({"a/": "", "a/event": data, "__MACOSX/a/._event": "x"}),
    "gzip": gzip.compress,
    "bzip2": bz2.compress,
    "zstd": zstd.compress,
    "zstd frames": lambda data: zstd.compress(data[:99]) + zstd.compress(data[99:]),
    "nested": lambda data: gzip.compress(zipped({"event.gz": gzip.compress(data)})),
}
packers = pytest.mark.parametrize("pack", PACKERS.values(), ids=PACKERS)


@packers
def test_a_packed_file_gives_its_bytes_and_can_seek(pack, tmp_path):
    (tmp_path / "packed").write_bytes(pack(TRF))
    for source in (Source.from_path(tmp_path / "packed"), upload(pack(TRF))):
        (member,) = unpack(source)
        with member.open() as stream:
            assert stream.read() == TRF
            assert stream.seek(-5, io.SEEK_END) == len(TRF) - 5
            stream.seek(3)
            assert stream.read(9) == TRF[3:12]


@packers
def test_an_archive_cut_short_is_refused(pack):
    assert "cut short" in refusal(pack(TRF)[:-40]).message


@packers
def test_a_bomb_is_refused_in_bounded_memory(pack):
    bomb = pack(bytes(30 << 20))
    tracemalloc.start()
    try:
        with pytest.raises(TooLargeError, match="more than 1 MB"):
            unpack(Source("bomb", lambda: io.BytesIO(bomb), max_unpacked=1 << 20))
        assert tracemalloc.get_traced_memory()[1] < 25 << 20
    finally:
        tracemalloc.stop()


def test_the_limit_covers_all_members_together():
    data = zipped({str(number): gzip.compress(bytes(400_000)) for number in range(3)})
    with pytest.raises(TooLargeError):
        unpack(Source("parts", lambda: io.BytesIO(data), max_unpacked=1 << 20))


def test_the_limit_covers_all_files_together():
    data = gzip.compress(bytes(600_000))
    source = Source("part", lambda: io.BytesIO(data), max_unpacked=1 << 20)
    assert len(unpack(source)) == 1
    with pytest.raises(TooLargeError):
        unpack(source, source)


def test_archives_that_cannot_be_bounded_are_refused():
    assert "1000 files" in refusal(zipped({str(n): "" for n in range(1001)})).message
    assert "cannot open" in refusal(zipped({"a": TRF}, zipfile.ZIP_BZIP2)).message
    deep = TRF
    for _ in range(6):
        deep = gzip.compress(deep)
    assert "inside several" in refusal(deep).message


def test_a_spreadsheet_stays_whole():
    source = upload(invented.as_xlsx(invented.event()))
    assert unpack(source) == [source]


def test_an_event_split_over_an_archives_files_is_one_event():
    event = invented.event(20)
    first, mark, rest = invented.as_pgn(event).rpartition(b"[Event ")
    data = zipped({"1.pgn": first, "2.pgn": mark + rest, "readme.txt": "Have fun."})
    assert essence(tournament(data)) == essence(event)
    assert "files_skipped" in codes(reading(data))


def test_a_broken_member_is_named():
    error = refusal(zipped({"good.trf": TRF, "cut.trf": TRF[:900]}))
    assert error.source == "file/cut.trf"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_text_in_any_encoding_and_line_end(encoding, end):
    with open_text(upload(f"Zoë’s{end}½ Š{end}".encode(encoding))) as stream:
        assert stream.read() == "Zoë’s\n½ Š\n"


@pytest.mark.parametrize(
    ("name", "encoding"), [("Müller", "cp1252"), ("Иванов", "cp1251"), ("Иванов", "utf-8")]
)
def test_the_encoding_is_told_by_a_name_far_into_the_file(name, encoding):
    data = b"1. e4 e5 2. Nf3 Nc6\n" * 120_000 + f'[White "{name}"]\n\x1a'.encode(encoding)
    with open_text(upload(data)) as stream:
        assert name in stream.read()


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
def test_wide_text_without_a_known_mark_must_be_named(encoding):
    data = "white,black,result\nZoë,Bo,1-0".encode(encoding)
    assert "--encoding" in refusal(data).message
    assert tournament(data, encoding=encoding).players[0].name == "Zoë"


@given(st.binary(max_size=40))
@example("สมชาย ใจดี หมากรุก".encode("cp874"))
def test_any_bytes_become_text(data):
    with open_text(upload(data + b"\xe9")) as stream:
        assert stream.read()


def test_a_big_endian_mark():
    with open_text(upload("\ufeffZoë".encode("utf-16-be"))) as stream:
        assert stream.read() == "Zoë"


@pytest.mark.parametrize("start", ["", "x"])
def test_a_long_line_of_utf_8_may_be_cut_inside_a_letter(start):
    with open_text(upload(start + "Ж" * 300_000)) as stream:
        assert stream.read().endswith("ЖЖ")


def test_a_named_encoding():
    data = "white,black,result\nИван,Пётр,1-0".encode("cp1251")
    assert tournament(data, encoding="windows-1251").players[0].name == "Иван"
    for wrong in ("utf-8", "klingon", "hex", "utf-16"):
        assert refusal(data, encoding=wrong).field == "encoding"


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match="cannot be opened"):
        unpack(Source.from_path(tmp_path / "absent"))
