import pytest

from bioee.document import Argument, Attribute, Document, Event, Mention, Relation, Trigger
from bioee.errors import InputError
from bioee.formats.standoff import parse_standoff, read_standoff, read_standoff_folder

TEXT = "IL-2 and -4 may not induce STAT5 binding at Y694."
A1 = "T1\tProtein 0 4\tIL-2\nT2\tProtein 0 2;9 11\tIL -4\nT3\tProtein 27 32\tSTAT5\n"
A2 = """\
E2\tRegulation:T5 Theme:E1 Cause:T2
E1\tBinding:T6 Theme:T3 Site:T4
T4\tEntity 44 48\tY694
T5\tRegulation 20 26\tinduce
T6\tBinding 33 40\tbinding
M1\tNegation E2
A1\tSpeculation E2
A2\tConfidence E1 High
#1\tAnnotatorNotes T3\ta or b?
N1\tReference T3 UniProt:P42229\tSTAT5A
R1\tPart-of Arg1:T4 Arg2:T3\t
*\tEquiv T1 T2
"""
EXPECTED = Document(
    "document",
    TEXT,
    entities=(
        Mention("T1", "Protein", 0, 4, "IL-2"),
        Mention("T2", "Protein", 0, 11, "IL-2 and -4", ((0, 2), (9, 11))),
        Mention(
            *("T3", "Protein", 27, 32, "STAT5"),
            identifiers=("UniProt:P42229",),
            attributes=(Attribute("AnnotatorNotes", "a or b?"),),
        ),
        Mention("T4", "Entity", 44, 48, "Y694", given=False),
    ),
    events=(
        Event(
            *("E2", "Regulation", Trigger(20, 26, "induce")),
            (Argument("Theme", "E1"), Argument("Cause", "T2")),
            negated=True,
            speculated=True,
        ),
        Event(
            *("E1", "Binding", Trigger(33, 40, "binding")),
            (Argument("Theme", "T3"), Argument("Site", "T4")),
            attributes=(Attribute("Confidence", "High"),),
        ),
    ),
    relations=(Relation("R1", "Part-of", "T4", "T3"),),
    equivalences=(("T1", "T2"),),
)


def save(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode())


@pytest.mark.parametrize(
    "resave",
    [
        pytest.param(lambda s: s, id="clean"),
        pytest.param(lambda s: s.replace("\n", "\r\n"), id="crlf"),
        pytest.param(lambda s: s.replace("\n", "\r"), id="cr"),
        pytest.param(lambda s: "\ufeff" + s, id="bom"),
        pytest.param(lambda s: s.replace("\n", "  \n \t\n\n"), id="blank lines and spaces"),
        pytest.param(lambda s: s.rstrip(), id="no last line end"),
        pytest.param(lambda s: "# checked\n" + s, id="comment"),
    ],
)
def test_every_kind_of_line_however_it_was_saved(tmp_path, resave):
    save(tmp_path, {"document.txt": TEXT, "document.a1": resave(A1), "document.a2": resave(A2)})
    assert read_standoff(tmp_path / "document.txt") == EXPECTED


def test_spaces_may_stand_for_tabs():
    assert parse_standoff(TEXT, a1=A1.replace("\t", "   ")) == parse_standoff(TEXT, a1=A1)


@pytest.mark.parametrize(
    ("files", "mode", "given"),
    [
        ({}, "find", []),
        ({"a1": ""}, "given", []),
        ({"a1": A1}, "given", [True] * 3),
        ({"a2": A1}, "find", [False] * 3),
        ({"ann": A1 + A2}, "given", [True] * 4),
    ],
)
def test_which_entities_are_given(files, mode, given):
    document = parse_standoff(TEXT, **files)
    assert (document.entity_mode, [entity.given for entity in document.entities]) == (mode, given)


@pytest.mark.parametrize("gap", ["\n", "\r\n", "\r", "\n\n", "\u2028", "\u00a0", "\x85", "\t"])
@pytest.mark.parametrize("quoted_as_is", [True, False])
def test_a_mention_may_hold_any_gap(gap, quoted_as_is):
    name = f"T{gap}cell"
    quote = name if quoted_as_is else "T cell"
    a1 = f"T1\tCell 2 {2 + len(name)}\t{quote}\nT2\tFace 0 1\t😀\n"
    document = parse_standoff(f"😀 {name}s", a1=a1)
    assert [entity.text for entity in document.entities] == [name, "😀"]


def test_rarer_forms():
    ann = (
        "T1\tProtein 9 11;0 2\t-4 IL\nT2\tProtein 27 32\nT3\tLife:Bind 33 40\tbinding\n"
        "E1\tLife:Bind:T3\nA1\tNegation E1 false\n#1\tAnnotatorNotes T3\tunsure\n"
        "N1\tNCBI_Gene Annotation:T2 Referent:6776\nR1\tPart-of Arg2:T1 Arg1:T2\n*\tAlias T1 T2\n"
    )
    document = parse_standoff(TEXT, ann=ann)
    (first, second), (event,) = document.entities, document.events
    assert first.fragments == ((0, 2), (9, 11))
    assert (second.text, second.identifiers) == ("STAT5", ("NCBI_Gene:6776",))
    assert (event.type, event.negated) == ("Life:Bind", False)
    assert [attribute.value for attribute in event.attributes] == ["false", "unsure"]
    links = [(r.type, r.head, r.tail) for r in document.relations]
    assert links == [("Part-of", "T2", "T1"), ("Alias", "T1", "T2")]


def test_a_trigger_that_is_also_an_argument_stays_an_entity():
    ann = "T1\tBinding 33 40\tbinding\nE1\tBinding:T1\nT2\tCue 20 26\tinduce\nE2\tCue:T2 Theme:T1"
    assert [entity.id for entity in parse_standoff(TEXT, ann=ann).entities] == ["T1"]


@pytest.mark.parametrize(
    ("text", "start", "end", "cause"),
    [
        ("a\r\nb\r\np53 binds", 4, 7, "the text has CRLF"),
        ("a\nb\np53", 6, 9, "the offsets count CRLF"),
        ("p53 binds", 1, 4, "byte-order mark"),
        ("αβγ p53 binds", 7, 10, "UTF-8 bytes"),
        ("😀😀 p53 binds", 5, 8, "UTF-16"),
        ("e\u0301e\u0301 p53 binds", 3, 6, "composed accents"),
        ("a p53 binds", 2, 4, "include their end"),
        ("a  p53 binds", 2, 5, "edited"),
        ("a MDM2 binds", 2, 5, "edited"),
    ],
)
def test_shifted_offsets_name_both_strings_and_the_cause(text, start, end, cause):
    with pytest.raises(InputError, match=rf"^d\.a1:2: T1 quotes 'p53'.*{cause}") as caught:
        parse_standoff(text, a1=f"\nT1\tProtein {start} {end}\tp53", id="d")
    assert (repr(text[start:end]) if end <= len(text) else "outside the text") in str(caught.value)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("T9\tProtein 40 400", "outside the text"),
        ("T9\tProtein 9 3", "cover no text"),
        ("T9\tProtein zero 4\tIL-2", "expected a line like"),
        ("T9\tProtein 0 4;9\tIL-2", "expected a line like"),
        ("T1\tProtein 0 4\tIL-2", "already defined at d.a1:1"),
        ("E9\tBinding Theme:T1", "expected a line like"),
        ("E9\tBinding:T6 Theme:", "expected a line like"),
        ("E9\tBinding:T6 Theme:T99", "T99, which is not defined"),
        ("E9\tBinding:T6 Theme:R1", "R1, which is not defined as an entity or event"),
        ("E9\tBinding:E1", "must be a T line"),
        ("E9\tBinding:T6 Theme:E9", "cycle: E9 -> E9"),
        ("M9\tNegation E99", "E99, which is not defined"),
        ("*\tEquiv T1 T99", "T99, which is not defined"),
        ("*\tEquiv T1 E1", "must be T lines"),
        ("M8\tNegation E1 M9\tSpeculation E1", "expected a line like"),
        ("X1\tSomething", "not an annotation"),
    ],
)
def test_a_bad_line_is_named(line, cause):
    with pytest.raises(InputError, match=rf"^d\.a2:13: .*{cause}"):
        parse_standoff(TEXT, a1=A1, a2=A2 + line, id="d")


def test_a_folder_as_people_keep_it(tmp_path):
    junk = dict.fromkeys([".DS_Store", "._b.txt", "__MACOSX/b.a1"], "\0")
    files = {"b.v2.TXT": TEXT, "b.v2.A1": A1, "a 文/c.txt": TEXT, "a 文/c.Ann": A1, "d.txt": ""}
    save(tmp_path, files | junk)
    found = [(d.id, len(d.entities)) for d in read_standoff_folder(tmp_path)]
    assert found == [("c", 3), ("b.v2", 3), ("d", 0)]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.a2": ""}, r"a\.txt, is missing"),
        ({"a.txt": "", "a.a1": "", "a.ann": ""}, "keep either"),
        ({"a.txt": "", "a.a1": "\n\nT1"}, r"a\.a1:3"),
    ],
)
def test_a_folder_that_cannot_be_read(tmp_path, files, cause):
    save(tmp_path, files)
    with pytest.raises(InputError, match=cause):
        read_standoff_folder(tmp_path)
