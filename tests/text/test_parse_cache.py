import hashlib
import json
import sqlite3
from contextlib import closing

from tiny_parser import PACKAGE

from bioee.cache import cache_folder
from bioee.text.parsing import StanzaParser


def test_a_parse_that_an_earlier_release_cached_without_tags_is_not_used(stand_in_parser):
    parser, words = StanzaParser(PACKAGE), ["Cached", "earlier", "."]
    parser.parse([["Yes"]])
    key = hashlib.sha256(json.dumps([parser.identity, *words]).encode()).digest()
    untagged = json.dumps([[1, 1, 1], ["before", "root", "after"]])
    with closing(sqlite3.connect(cache_folder("parses") / "parses.sqlite")) as cache, cache:
        cache.execute("INSERT INTO parses VALUES (?, ?)", (key, untagged))
    assert parser.parse([words])[0].tags == ["NOUN", "NOUN", "PUNCT"]
