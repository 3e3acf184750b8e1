import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deskhand.kit.imports import UnreadableFileError
from deskhand.kit.text_files import MAX_FILE_BYTES, read_text, tidy


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["Pão de açúcar;3,50 €", "id,name\n1,Café", "Größe “M” – 5™"])
def test_encodings(tmp_path, text, encoding):
    (tmp_path / "a").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "a") == text


@settings(max_examples=200)
@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1))
def test_utf8_is_never_taken_for_something_else(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "utf8.txt"
    path.write_bytes(f"id,name\n1,{text}".encode())
    assert read_text(path) == tidy(f"id,name\n1,{text}")


def test_tidy_removes_differences_that_cannot_be_seen():
    assert tidy("Cafe\u0301\xa0noir\x00\r\nx\r") == "Café noir\nx\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "is empty"), (b" \r\n", "is empty"), (bytes(range(256)), "save it as UTF-8")],
)
def test_files_without_text(tmp_path, data, cause):
    (tmp_path / "a").write_bytes(data)
    with pytest.raises(UnreadableFileError, match=cause):
        read_text(tmp_path / "a")


def test_a_missing_file(tmp_path):
    with pytest.raises(UnreadableFileError, match="cannot be opened: No such file"):
        read_text(tmp_path / "a")


def test_an_oversized_file(tmp_path):
    with (tmp_path / "a").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(UnreadableFileError, match="limit of 100 MB"):
        read_text(tmp_path / "a")
