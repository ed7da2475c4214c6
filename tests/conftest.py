import os
from functools import cache
from pathlib import Path

import pytest
import tiny_parser
from hypothesis import settings
from tiny_architectures import SETUPS, train_setup
from tiny_corpora import write_corpora
from tiny_training import train_tiny, write_cooking_corpus

# Tiny networks gain nothing from threads, and test workers would fight over them.
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

SHARED = Path(os.environ.get("BIOEE_TEST_DATA", Path(__file__).parents[2] / "shared"))


@pytest.fixture(scope="session")
def shared():
    """The folder of corpora and sample files, which the repository may not hold."""
    if not (SHARED / "corpora").is_dir():
        reason = "needs the corpora: set BIOEE_TEST_DATA (see docs/development.md)"
        if os.environ.get("BIOEE_REQUIRE_TEST_DATA"):
            pytest.fail(reason)
        pytest.skip(reason)
    return SHARED


@pytest.fixture(scope="session", autouse=True)
def scratch_cache(tmp_path_factory):
    """Keep tests out of the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BIOEE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def cooking(tmp_path_factory):
    """A folder with an invented corpus, word vectors and a treebank."""
    return write_cooking_corpus(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="session")
def tiny_checkpoint(cooking, tmp_path_factory):
    """The folder of a tiny model that has learned the cooking corpus."""
    folder = tmp_path_factory.mktemp("model") / "tiny"
    train_tiny(cooking, folder, num_train_epochs=25)
    return folder


@pytest.fixture(scope="session")
def stand_in_parser():
    with pytest.MonkeyPatch.context() as patch:
        tiny_parser.install(patch)
        yield


@pytest.fixture(scope="session")
def invented(stand_in_parser, tmp_path_factory):
    """A folder with all the invented corpora, their vectors, and an encoder, `bert`."""
    from tiny_encoders import write_bert

    folder = write_corpora(tmp_path_factory.mktemp("invented"))
    write_bert(folder / "bert")
    return folder


@pytest.fixture(scope="session")
def trained(invented, tmp_path_factory):
    """Gives the checkpoint folder for a name in `SETUPS`, which is trained on first use."""

    @cache
    def checkpoint(name):
        folder = tmp_path_factory.mktemp("trained")
        train_setup(SETUPS[name], invented, folder)
        return folder

    return checkpoint
