import pytest

from simulator.errors import SeasimError
from strategies.text_files import read_text, read_toml


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_reads_alike_however_it_was_saved(tmp_path, encoding, line_end):
    path = tmp_path / "file.toml"
    path.write_bytes(f'Call-At = 9{line_end}[My_Hand]{line_end}a = "sirène"'.encode(encoding))
    assert read_toml(path) == {"call_at": 9, "my_hand": {"a": "sirène"}}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"a = 1\nhand = crab", "line 2.*'hand = crab'.*needs quotes"),
        (b"a = 1\nA = 2", "sets 'a' twice"),
        (b"a = " + b"[" * 5000, "nested too deeply"),
        (b"a." * 5000 + b"a = 1", "nested too deeply"),
        (b"PK\x03\x04\x00\x00", "not a text file"),
        (b" " * (1 << 21), "larger than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, content, message):
    (tmp_path / "file.toml").write_bytes(content)
    with pytest.raises(SeasimError, match=message):
        read_toml(tmp_path / "file.toml")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(SeasimError, match="absent: no such file"):
        read_text(tmp_path / "absent")
