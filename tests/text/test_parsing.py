import json
import os
import shutil
import subprocess
import sys

PARSE = """
import json, sys
from bioee.text.parsing import StanzaParser

parser, parsed = StanzaParser("craftsmall"), []
run = parser._run
parser._run = lambda sentences: parsed.extend(sentences) or run(sentences)
sentences = [["VEGF", "induces", "growth", "."], ["Yes"], ["Yes"]]
first = parser.parse(sentences)
count = len(parsed)
assert parser.parse(sentences) == first and len(parsed) == count
print(json.dumps([parser.identity, count, first[0].heads, first[0].labels, first[1].heads]))
"""


def start(models, cache):
    environment = os.environ | {"STANZA_RESOURCES_DIR": str(models), "BIOEE_CACHE": str(cache)}
    return subprocess.Popen([sys.executable, "-c", PARSE], env=environment, stdout=subprocess.PIPE)


def result(process):
    return json.loads(process.communicate()[0])


def test_processes_share_a_cache_that_knows_the_parser_by_its_files(shared, tmp_path):
    both = [start(shared / "stanza", tmp_path / "cache") for _ in range(2)]
    (identity, _, *parse), (_, _, *same_parse) = map(result, both)
    assert parse == same_parse == [[1, 1, 1, 1], ["nsubj", "root", "dobj", "punct"], [0]]

    changed = shutil.copytree(
        shared / "stanza", tmp_path / "changed", copy_function=shutil.copyfile
    )
    with (changed / "en/depparse/craftsmall.pt").open("ab") as file:
        file.write(b"\0")
    new_identity, parsed_again, *_ = result(start(changed, tmp_path / "cache"))
    assert new_identity != identity
    assert parsed_again == 2
