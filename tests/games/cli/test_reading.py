from itertools import chain, count, repeat

import pytest

from games.cli import reading
from games.cli.reading import LONGEST_LINE, UnreadableFileError, read_lines
from games.cli.splitting import split_deals

pytestmark = pytest.mark.databaseless

TEXT = "10♥ AS\r\n2C\r\n"
LINES = ["10♥ AS", "2C"]


@pytest.fixture
def read(tmp_path):
    def saved_and_read(data):
        (tmp_path / "deals").write_bytes(data)
        return list(read_lines(str(tmp_path / "deals")))

    return saved_and_read


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_every_unicode_encoding_is_read(read, encoding):
    assert read(TEXT.encode(encoding)) == LINES


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("title", ["Раздачи", "♥", "“Deals”", "一", "🃏"])
def test_a_file_may_start_with_any_character(read, encoding, title):
    assert read(f"{title}\r\n{TEXT}".encode(encoding)) == [title, *LINES]


def test_a_line_in_a_windows_code_page_spoils_no_other(read):
    saved = "«AS\xa02S» # раздача\n".encode("cp1251") + TEXT.encode() + b"\x1a"
    first, *others = read(saved)
    assert (first.split(), others) == (["«AS", "2S»", "#", "раздача"], [*LINES, ""])


def test_a_binary_file_is_refused(read):
    with pytest.raises(UnreadableFileError, match="not plain text"):
        read(b"PK\3\4\24\0\0\0" + bytes(range(256)))
    assert read(b"AS\0 2S 3S") == ["AS\0 2S 3S"]


@pytest.mark.parametrize("chunk", [1, 2, 3, 5])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_it_does_not_matter_where_a_read_ends(read, monkeypatch, chunk, encoding):
    monkeypatch.setattr(reading, "_CHUNK", chunk)
    assert read("10♥\r\na\rb\r\r\n\nc".encode(encoding)) == ["10♥", "a", "b", "", "c"]


def test_a_very_long_line_is_not_kept(read):
    long, after = read(b"AS " * 10**6 + b"\n2C")
    assert (LONGEST_LINE < len(long) < 3 * LONGEST_LINE, after) == (True, "2C")


@pytest.mark.parametrize("start", [b"", b"kpat:1\n", b'deck,draw\n"'])
def test_a_line_that_never_ends_is_reported_at_once_and_then_given_up(monkeypatch, start):
    sent = count()
    chunks = chain([start + b"AS "], (b"AS " * 10_000 for _ in sent))
    monkeypatch.setattr(reading, "_chunks", lambda file: chunks)
    monkeypatch.setattr(reading, "ENDLESS_LINE", 10**6)
    entries = split_deals(read_lines("-"))
    assert next(entry.fault for entry in entries if entry.fault) == reading.TOO_LONG
    assert next(sent) < 5
    with pytest.raises(UnreadableFileError, match="does not end"):
        next(entries)


def test_endless_lines_that_are_no_deal_are_reported():
    assert next(split_deals(repeat("yes indeed"))).fault.startswith("Not a deal")


def test_a_pickled_game_is_refused_unread(read):
    with pytest.raises(UnreadableFileError, match="pysolfc:24"):
        read(b"U\x05PySolq\x01.")


@pytest.mark.parametrize(("name", "why"), [("absent", "No such file"), ("", "Is a directory")])
def test_a_file_that_cannot_be_opened_says_why(tmp_path, name, why):
    with pytest.raises(UnreadableFileError, match=why):
        list(read_lines(str(tmp_path / name)))
