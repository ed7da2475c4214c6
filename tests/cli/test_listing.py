from sample_documents import RESULT

from bioee.cli.listing import listing
from bioee.document import Argument, Document, Event, Mention, Trigger


def test_inner_events_are_listed_under_outer_ones():
    assert listing(RESULT, color=False).splitlines() == [
        "d1",
        "  Entities",
        '    T1 Gene "TNF-α" [7124]',
        '    T2 Gene "VEGF" 0.30',
        "  VEGF did not induce angiogenesis.",
        '    E2 Regulation "induce" [negated] 0.75',
        '      Cause: T2 Gene "VEGF" 0.30',
        '      Theme: E1 Development "angiogenesis" [speculated] 0.90',
        "  TNF-α signals VEGF did not induce angiogenesis.",
        '    R1 effect "TNF-α" -> "VEGF" 0.50',
    ]


def test_an_empty_result_says_so():
    assert listing(Document("d", ""), color=False) == "d\n  No events or relations\n"


def test_text_cannot_command_the_terminal():
    text = "\x1b[2Jgone"
    assert "\x1b[2J" not in listing(Document(text, text, (Mention("T1", text, 0, 8, text),)))


def test_a_shared_inner_event_is_spelled_out_once():
    def event(number):
        arguments = [Argument(role, f"E{number - 1}") for role in ("Theme", "Cause") if number]
        return Event(f"E{number}", "Regulation", Trigger(0, 2, "up"), tuple(arguments))

    lines = listing(Document("d", "up", events=tuple(map(event, range(12))))).splitlines()
    assert len(lines) == 2 + 1 + 2 * 11
