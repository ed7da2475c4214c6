import multiprocessing
import shutil
import threading
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from bioee.corpora import CORPORA, read_corpus, sources
from bioee.errors import BioeeError

LANDMARK = CORPORA["pc"].source.landmark


@pytest.fixture(autouse=True)
def server(tmp_path, monkeypatch):
    """Serves `tmp_path/site` as PC's source, and returns the paths that were asked for."""
    monkeypatch.setenv("BIOEE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("BIOEE_DATA", raising=False)
    (tmp_path / "site").mkdir()
    requests = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            requests.append(self.path)

    handler = partial(Handler, directory=tmp_path / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as http:
        threading.Thread(target=http.serve_forever, args=(0.01,)).start()
        source = replace(CORPORA["pc"].source, url=f"http://127.0.0.1:{http.server_port}/pc.tar.gz")
        monkeypatch.setitem(CORPORA, "pc", replace(CORPORA["pc"], source=source))
        yield requests
        http.shutdown()


@pytest.fixture
def unpacked(tmp_path):
    top = tmp_path / "files/pc-main"
    for text in (LANDMARK, "original-data/devel/b.txt", "original-data/test/c.txt"):
        (top / text).parent.mkdir(parents=True)
        (top / text).write_text("first")
    return top


def pack(folder, stem, kind="gztar"):
    return Path(shutil.make_archive(stem, kind, folder.parent, folder.name))


def first_text(name="pc", **options):
    return read_corpus(name, **options).splits["train"][0].text


def test_two_processes_share_one_download(tmp_path, server, unpacked):
    pack(unpacked, tmp_path / "site/pc")
    locate = partial(sources.locate, "pc", CORPORA["pc"].source)
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert len(set(pool.map(locate, [None, None]))) == 1
    assert first_text() == "first"
    assert server == ["/pc.tar.gz"]


def test_a_dead_link_says_what_to_fetch_and_where_to_put_it():
    with pytest.raises(BioeeError, match=r"404.*Fetch http://127.*/pc\.tar\.gz.*BIOEE_DATA"):
        read_corpus("pc")


def test_an_error_page_is_not_kept(tmp_path, unpacked):
    (tmp_path / "site/pc.tar.gz").write_text("<html>Back soon</html>")
    with pytest.raises(BioeeError, match="the download: not a complete tar or zip"):
        read_corpus("pc")
    pack(unpacked, tmp_path / "site/pc")
    assert first_text() == "first"


def test_a_download_has_a_size_limit(tmp_path, unpacked, monkeypatch):
    pack(unpacked, tmp_path / "site/pc")
    monkeypatch.setattr(sources, "MAX_DOWNLOAD_BYTES", 10)
    with pytest.raises(BioeeError, match="larger than the limit"):
        read_corpus("pc")


@pytest.mark.parametrize(
    ("stem", "kind"),
    [("bionlp-st-2013-pc-master", "zip"), ("ef65fe2f44ee701be857f0cb362e3233abfb8e07", "gztar")],
)
def test_every_way_to_name_a_local_copy(tmp_path, monkeypatch, server, unpacked, stem, kind):
    archive = pack(unpacked, tmp_path / "archives" / stem, kind)
    for place in (archive, archive.parent, unpacked, unpacked.parent):
        monkeypatch.setenv("BIOEE_DATA", str(place))
        assert first_text() == "first"
        monkeypatch.setenv("BIOEE_DATA", str(tmp_path / "site"))
        assert first_text(data_dir=place) == "first"
    assert read_corpus(unpacked).name == "pc"
    assert server == []


def test_a_local_folder_without_the_corpus_does_not_download(tmp_path, server):
    with pytest.raises(BioeeError, match="holds neither an archive named like 'bionlp-st-2013-pc'"):
        read_corpus("pc", data_dir=tmp_path)
    assert server == []


def test_an_archive_of_the_same_layout_is_still_the_wrong_one(tmp_path, unpacked):
    with pytest.raises(BioeeError, match=r"wrong archive.*Fetch .*bionlp-st-2013-cg"):
        read_corpus("cg", data_dir=pack(unpacked, tmp_path / "pc"))


def test_two_copies_are_not_chosen_between(unpacked):
    shutil.copytree(unpacked, unpacked.with_name("pc-edited"))
    with pytest.raises(BioeeError, match=r"several copies \(pc-edited, pc-main\)"):
        read_corpus("pc", data_dir=unpacked.parent)


def test_ace_is_never_downloaded(monkeypatch):
    monkeypatch.delattr(sources, "_fetch")
    with pytest.raises(BioeeError, match=r"licensed.*LDC2006T06"):
        read_corpus("ace2005-en")
