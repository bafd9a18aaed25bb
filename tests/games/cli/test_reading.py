import pytest
from django.core.management import CommandError

from games.cli import reading
from games.cli.reading import read_text

pytestmark = pytest.mark.databaseless

TEXT = "10♥ AS\r\n2C\r\n"


@pytest.fixture
def read(tmp_path):
    def saved_and_read(data):
        (tmp_path / "deals").write_bytes(data)
        return read_text(str(tmp_path / "deals"))

    return saved_and_read


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_every_unicode_encoding_is_read(read, encoding):
    assert read(TEXT.encode(encoding)) == TEXT


def test_a_line_in_a_windows_code_page_spoils_no_other(read):
    assert read("# раздача\xa0“1”\n".encode("cp1251") + TEXT.encode() + b"\x1a") == (
        f"# раздача\xa0“1”\n{TEXT}"
    )


def test_a_binary_file_is_refused(read):
    with pytest.raises(CommandError, match="not plain text"):
        read(b"PK\3\4\24\0\0\0" + bytes(range(256)))
    assert read(b"AS\0 2S 3S") == "AS\0 2S 3S"


def test_a_file_over_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(reading, "MOST_MIB", 1)
    assert len(read(b" " * 2**20)) == 2**20
    with pytest.raises(CommandError, match="over 1 MiB"):
        read(b" " * (2**20 + 1))
    with pytest.raises(CommandError, match="over 1,000,000 lines"):
        read(b"\n" * 1_000_001)


@pytest.mark.parametrize(("name", "why"), [("absent", "No such file"), ("", "Is a directory")])
def test_a_file_that_cannot_be_opened_says_why(tmp_path, name, why):
    with pytest.raises(CommandError, match=why):
        read_text(str(tmp_path / name))
