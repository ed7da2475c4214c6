"""Hypothesis strategies shared by the tests."""

from hypothesis import strategies as st

from bioee.document import Argument, Attribute, Document, Event, Mention, Relation, Trigger

WORDS = ("VEGF", "induces", "p50/p65", "IL-2", "growth", "of", "TNF-α", "E. coli", "肿瘤")
AWKWARD = ("\n", "\r\n", "\r", "\t", "\u2028", "\u00a0", "\u0085", "e\u0301", "😀", "𝛼", "<&\"'>")
ENTITY_TYPES = ("Protein", "Cell", "Drug_or_compound")
EVENT_TYPES = ("Binding", "Regulation", "Growth")
ATTRIBUTES = (
    Attribute("Uncertain"),
    Attribute("Confidence", "High"),
    Attribute("AnnotatorNotes", "check this: α or β?"),
)


def texts():
    """Biomedical words among every kind of line end, space and astral character. May be empty."""
    pieces = st.one_of(
        st.sampled_from(WORDS),
        st.sampled_from((" ", ". ", ", ")),
        st.sampled_from(AWKWARD),
        st.characters(exclude_categories=("Cc", "Cs", "Cn")),
    )
    return st.lists(pieces, max_size=30).map("".join)


@st.composite
def _words(draw, text, discontinuous):
    """The start, end, text and fragments of a mention."""
    pieces = draw(st.sampled_from((1, 1, 2))) if discontinuous and len(text) >= 3 else 1
    offsets = st.sets(st.integers(0, len(text)), min_size=2 * pieces, max_size=2 * pieces)
    cuts = sorted(draw(offsets))
    fragments = tuple(zip(cuts[::2], cuts[1::2], strict=True)) if pieces > 1 else ()
    return cuts[0], cuts[-1], text[cuts[0] : cuts[-1]], fragments


@st.composite
def documents(draw, text=None, discontinuous=True, extras=True):
    """Valid documents: overlapping mentions, nested events, relations and equivalences.

    Given entities come first. `text` is a strategy; `extras` adds attributes and identifiers.
    """
    text = draw(texts() if text is None else text)
    name = draw(st.sampled_from(("d1", "PMID-123", "文档 2")))
    if not text:
        return Document(name, text)

    def some(values):
        return tuple(draw(st.lists(st.sampled_from(values), max_size=2 * extras, unique=True)))

    count = draw(st.integers(0, 5))
    given = draw(st.integers(0, count))
    entities = tuple(
        Mention(
            f"T{number}",
            draw(st.sampled_from(ENTITY_TYPES)),
            *draw(_words(text, discontinuous)),
            given=number <= given,
            identifiers=some(("MESH:D009369", "7157")),
            attributes=some(ATTRIBUTES),
        )
        for number in range(1, count + 1)
    )
    refs = [entity.id for entity in entities]
    events = []
    for number in range(1, draw(st.integers(0, 5)) + 1):
        roles = ("Theme", "Theme2", "Cause", "Site")
        roles = draw(st.lists(st.sampled_from(roles), unique=True)) if refs else ()
        event = Event(
            f"E{number}",
            draw(st.sampled_from(EVENT_TYPES)),
            Trigger(*draw(_words(text, discontinuous))),
            tuple(Argument(role, draw(st.sampled_from(refs))) for role in roles),
            negated=draw(st.booleans()),
            speculated=draw(st.booleans()),
            attributes=some(ATTRIBUTES),
        )
        events.append(event)
        refs.append(event.id)
    relations = tuple(
        Relation(
            f"R{number}",
            draw(st.sampled_from(("effect", "advise"))),
            draw(st.sampled_from(refs)),
            draw(st.sampled_from(refs)),
            attributes=some(ATTRIBUTES),
        )
        for number in range(1, draw(st.integers(0, 2 if refs else 0)) + 1)
    )
    equivalences = ()
    if count >= 2 and draw(st.booleans()):
        members = st.lists(st.sampled_from(refs[:count]), min_size=2, max_size=3, unique=True)
        equivalences = (tuple(draw(members)),)
    return Document(
        name, text, entities, tuple(draw(st.permutations(events))), relations, equivalences
    )


@st.composite
def trees(draw, most_tokens, least_tokens=1):
    """Each token's head, in a tree of any shape. The root is its own head."""
    order = draw(st.permutations(range(draw(st.integers(least_tokens, most_tokens)))))
    heads = [order[0]] * len(order)
    for attached, token in enumerate(order[1:], 1):
        heads[token] = draw(st.sampled_from(order[:attached]))
    return heads
