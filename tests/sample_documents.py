"""A small result with everything in it, and a way to read text as a file."""

from bioee.document import Argument, Document, Event, Mention, Relation, Section, Trigger
from bioee.formats import read_documents

RESULT = Document(
    "d1",
    "TNF-α signals\n\nVEGF did not induce angiogenesis. Cells grew.",
    entities=(
        Mention("T1", "Gene", 0, 5, "TNF-α", identifiers=("7124",)),
        Mention("T2", "Gene", 15, 19, "VEGF", given=False, score=0.1 + 0.2),
    ),
    events=(
        Event("E1", "Development", Trigger(35, 47, "angiogenesis"), speculated=True, score=0.9),
        Event(
            "E2",
            "Regulation",
            Trigger(28, 34, "induce"),
            (Argument("Cause", "T2"), Argument("Theme", "E1")),
            negated=True,
            score=0.75,
            negation_score=1 / 3,
        ),
    ),
    relations=(Relation("R1", "effect", "T1", "T2", score=0.5),),
    sentences=((0, 13), (15, 48), (49, 60)),
    sections=(Section("Title", 0, 13), Section("Abstract", 15, 60)),
)


def read_as(path, content, **options):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return list(read_documents(path, **options))


def named_sections(document):
    return [(s.name, document.text[s.start : s.end]) for s in document.sections]
