"""The event corpora's standoff folders, unpacked from the test data."""

import tarfile

ARCHIVES = {
    "mlee": "MLEE-1.0.2-rev1.tar.gz",
    "pc": "bionlp-st-2013-pc.tar.gz",
    "ge11": "bionlp-st-2011-ge.tar.gz",
    "cg": "bionlp-st-2013-cg.tar.gz",
}


def unpack(archive, folder, containing=""):
    with tarfile.open(archive) as files:
        files.extractall(folder, (m for m in files if containing in m.name), filter="data")
    return folder


def unpack_corpus(shared, name, folder, containing=""):
    return unpack(shared / "corpora" / ARCHIVES[name], folder, containing)
