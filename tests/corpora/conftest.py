import pytest


@pytest.fixture
def write_brat():
    """Writes numbered one-event documents into a folder."""

    def write(folder, count=1, gene="VEGF"):
        folder.mkdir(parents=True, exist_ok=True)
        for number in range(count):
            (folder / f"doc{number}.txt").write_text(f"{gene} rose. It was seen {number} times.")
            (folder / f"doc{number}.ann").write_text(
                f"T1\tGene 0 4\t{gene}\nT2\tIncrease 5 9\trose\nE1\tIncrease:T2 Theme:T1\n"
            )
        return folder

    return write
