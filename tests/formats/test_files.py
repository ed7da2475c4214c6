import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bioee.document import Document
from bioee.errors import InputError
from bioee.formats.files import (
    atomic_write,
    file_stem,
    list_files,
    read_text,
    with_distinct_stems,
    write_text,
)


def test_line_ends_are_kept_and_a_byte_order_mark_is_not(tmp_path):
    (tmp_path / "a").write_bytes(b"\xef\xbb\xbfone\r\ntwo\rthree\n")
    assert read_text(tmp_path / "a") == "one\r\ntwo\rthree\n"


def test_a_text_that_starts_with_the_mark_survives(tmp_path):
    write_text(tmp_path / "a", "\ufeffone\r\n")
    assert read_text(tmp_path / "a") == "\ufeffone\r\n"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_is_refused_until_named(tmp_path, encoding):
    (tmp_path / "a").write_bytes("5 µg".encode(encoding))
    with pytest.raises(InputError, match="--encoding"):
        read_text(tmp_path / "a")
    assert read_text(tmp_path / "a", encoding) == "5 µg"


@pytest.mark.parametrize(
    ("content", "encoding", "cause"),
    [
        (b"%PDF-1.7\nplain so far", "utf-8", "PDF"),
        (b"PK\x03\x04\x00\x00", "utf-8", "binary"),
        (b"one\ntwo \xb5", "utf-8", "a:2: not utf-8"),
        (b"text", "klingon", "not a known text encoding"),
    ],
)
def test_what_is_not_text_is_named(tmp_path, content, encoding, cause):
    (tmp_path / "a").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_text(tmp_path / "a", encoding)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "out"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_write(path) as stream:
        stream.write("new")
        raise KeyboardInterrupt
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    with atomic_write(tmp_path / "pipe", "wb") as stream:
        stream.write(b"result")
    assert os.read(reader, 10) == b"result"
    os.close(reader)


def test_awkward_ids_get_distinct_names_inside_the_folder(tmp_path):
    ids = ["../x", "a/b", "a\\b", "a_b", "", ".", "..", "/etc/x", "C:x", "长" * 300, "长" * 301]
    for name in ids:
        write_text(tmp_path / "out" / f"{file_stem(name)}.txt", name)
    written = list_files(tmp_path)
    assert {path.parent for path in written} == {tmp_path / "out"}
    assert sorted(map(read_text, written)) == sorted(ids)


@given(st.from_regex(r"\w[\w .-]{0,30}", fullmatch=True))
def test_an_ordinary_id_is_its_own_name(name):
    assert file_stem(name) == name


def test_ids_that_would_share_a_file_are_refused():
    with pytest.raises(InputError, match="'p53' and 'P53'"):
        list(with_distinct_stems([Document("p53", ""), Document("P53", "")]))


def test_listing_skips_junk_and_ignores_the_case_of_extensions(tmp_path):
    folder = tmp_path / ".data" / "我的 语料"
    names = ["a.txt", "b/c.TXT", "a.a1", ".DS_Store", "._a.txt", "__MACOSX/a.txt", ".git/x.txt"]
    for name in names:
        write_text(folder / name, "")
    assert list_files(folder, [".txt"]) == [folder / "a.txt", folder / "b/c.TXT"]
    with pytest.raises(InputError, match="no such folder"):
        list_files(folder / "missing")
