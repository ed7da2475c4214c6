import os
from pathlib import Path

import pytest
from hypothesis import settings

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
