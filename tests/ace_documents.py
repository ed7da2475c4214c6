"""Invented news in the format of ACE 2005, whose own text is licensed."""

import random
import re
from pathlib import Path
from xml.sax.saxutils import escape

# In a sentence, [PER:Victim|the |pilot] is an entity with its role, the rest of its extent and
# its head. [TIME:Time-Within|today] and [Numeric:Money|$5] have no head. {Life.Die|died} is the
# trigger, whose arguments are the sentence's mentions that have a role.
_MARKUP = re.compile(r"\[(\w+):([\w-]*)\|(?:([^|\]]*)\|)?([^\]]+)\]|\{([\w-]+)\.([\w-]+)\|(.+?)\}")

PEOPLE = ["the |pilot", "a young |farmer", "two |guards", "the old |mayor", "several |sailors"]
PLACES = ["Lisbon", "Oslo", "Lima", "Nairobi", "Hanoi"]
TIMES = ["yesterday", "on Monday", "last week", "this morning"]
TEMPLATES = [
    "[PER:Attacker|{0}] {{Conflict.Attack|attacked}} [PER:Target|{1}] in [GPE:Place|{place}].",
    "[PER:Target|{0}] got {{Conflict.Attack|ambushed}} by [PER:Attacker|{1}].",
    "[PER:Victim|{0}] {{Life.Die|died}} in [GPE:Place|{place}] [TIME:Time-Within|{time}].",
    "[PER:Artifact|{0}] {{Movement.Transport|travelled}} to [GPE:Destination|{place}].",
    "[PER:Entity|{0}] {{Contact.Meet|met}} [PER:Entity|{1}] [TIME:Time-Within|{time}].",
    "[ORG:Adjudicator|the R&amp;D |board] {{Justice.Fine|fined}} [PER:Entity|{0}] "
    "[Numeric:Money|$500].",
    "[PER:|{0}] liked the weather in [GPE:|{place}] [TIME:|{time}].",
]


def write_ace_corpus(folder, documents=40, sentences=6, seed=0):
    """Write a small learnable corpus with train, dev and test folders, and return its path."""
    draw = random.Random(seed)
    held_out = max(1, documents // 8)
    splits = ["dev"] * held_out + ["test"] * held_out + ["train"] * (documents - 2 * held_out)
    for number, split in enumerate(splits):
        lines = [
            draw.choice(TEMPLATES).format(
                *draw.sample(PEOPLE, 2), place=draw.choice(PLACES), time=draw.choice(TIMES)
            )
            for _ in range(sentences)
        ]
        write_ace_document(Path(folder) / split, f"NEWS_{number:04}", map(_capitalised, lines))
    return Path(folder)


def _capitalised(sentence):
    return re.sub(r"\|(.)", lambda first: first[0].upper(), sentence, count=1)


def write_ace_document(folder, name, sentences):
    """Write `name.sgm` and `name.apf.xml` from marked-up sentences, and return the latter."""
    head = f"<DOC>\n<DOCID> {name} </DOCID>\n<BODY>\n<TEXT>\n"
    text = f"\n {name} \n\n\n"  # what is left of `head` without its tags
    body_start = len(text)
    tags = []
    for sentence in sentences:
        arguments, triggers, position = [], [], 0
        for mark in _MARKUP.finditer(sentence):
            kind, role, modifiers, words, event_type, subtype, trigger = mark.groups("")
            text += sentence[position : mark.start()]
            position = mark.end()
            extent = _charseq(len(text), modifiers + words + trigger)
            if trigger:
                triggers.append((event_type, subtype, extent))
            else:
                key = f"{name}-M{len(tags)}"
                tags.append(_mention(key, kind, extent, _charseq(len(text + modifiers), words)))
                if role:
                    arguments.append(f'<event_mention_argument REFID="{key}-1" ROLE="{role}"/>')
            text += modifiers + words + trigger
        text += sentence[position:] + "\n\n"
        for trigger in triggers:
            tags.append(_event(f"{name}-EV{len(tags)}", *trigger, arguments))
    folder.mkdir(parents=True, exist_ok=True)
    sgm = f"{head}{text[body_start:]}</TEXT>\n</BODY>\n</DOC>\n"
    (folder / f"{name}.sgm").write_text(sgm, encoding="utf-8")
    lines = [
        '<?xml version="1.0"?>',
        '<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">',
        f'<source_file URI="{name}.sgm" TYPE="text" ENCODING="UTF-8">',
        f'<document DOCID="{name}">',
        *tags,
        "</document>",
        "</source_file>\n",
    ]
    path = folder / f"{name}.apf.xml"
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def _charseq(start, words):
    quoted = escape(words.replace("&amp;", "&"))
    return f'<charseq START="{start}" END="{start + len(words) - 1}">{quoted}</charseq>'


def _mention(key, kind, extent, head):
    inside = f"<extent>{extent}</extent>"
    if kind == "TIME":
        return f'<timex2 ID="{key}"><timex2_mention ID="{key}-1">{inside}</timex2_mention></timex2>'
    tag = "entity" if kind.isupper() else "value"
    if tag == "entity":
        inside += f"<head>{head}</head>"
    mention = f'<{tag}_mention ID="{key}-1" TYPE="NOM">{inside}</{tag}_mention>'
    return f'<{tag} ID="{key}" TYPE="{kind}">{mention}</{tag}>'


def _event(key, event_type, subtype, anchor, arguments):
    return (
        f'<event ID="{key}" TYPE="{event_type}" SUBTYPE="{subtype}" MODALITY="Asserted" '
        f'POLARITY="Positive"><event_mention ID="{key}-1"><anchor>{anchor}</anchor>'
        f"{''.join(arguments)}</event_mention></event>"
    )
