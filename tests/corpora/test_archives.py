import io
import tarfile
import zipfile

import pytest

from bioee.corpora import archives
from bioee.corpora.archives import unpack
from bioee.errors import InputError


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("BIOEE_CACHE", str(tmp_path / "cache"))


def write_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def write_tar(path, files):
    with tarfile.open(path, "w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return path


both_kinds = pytest.mark.parametrize("write", [write_zip, write_tar])


@both_kinds
def test_a_changed_archive_is_unpacked_again(tmp_path, write):
    for content in (b"old", b"new"):
        folder = unpack(write(tmp_path / "archive", {"语料/a.txt": content}))
        assert (folder / "语料/a.txt").read_bytes() == content


@both_kinds
@pytest.mark.parametrize("name", ["../stray.txt", "a/../../../../stray.txt", "{}/stray.txt"])
def test_nothing_unpacks_outside(tmp_path, write, name):
    with pytest.raises(InputError, match="outside"):
        unpack(write(tmp_path / "archive", {name.format(tmp_path): b"x"}))
    assert not list(tmp_path.rglob("stray.txt"))


def test_links_are_refused(tmp_path):
    link = tarfile.TarInfo("link")
    link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path)
    with tarfile.open(tmp_path / "archive", "w") as archive:
        archive.addfile(link)
    with pytest.raises(InputError, match="is a link"):
        unpack(tmp_path / "archive")


@both_kinds
@pytest.mark.parametrize("limit", ["MAX_UNPACKED_BYTES", "MAX_UNPACKED_FILES"])
def test_expansion_is_limited_and_leaves_nothing(tmp_path, monkeypatch, write, limit):
    monkeypatch.setattr(archives, limit, 2)
    with pytest.raises(InputError, match="more than the limit"):
        unpack(write(tmp_path / "archive", dict.fromkeys(["a.txt", "b.txt", "c.txt"], b"x")))
    assert not list(tmp_path.rglob("*.txt"))


@both_kinds
@pytest.mark.parametrize("kept", [0, 0.5, 0.98])
def test_a_truncated_archive_is_refused(tmp_path, write, kept):
    path = write(tmp_path / "archive", {f"{n}.txt": bytes(range(n)) for n in range(40)})
    path.write_bytes(path.read_bytes()[: int(kept * path.stat().st_size)])
    with pytest.raises(InputError, match="not a complete tar or zip"):
        unpack(path)
