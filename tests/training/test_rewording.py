from bioee.formats.standoff import parse_standoff
from bioee.training.ceiling import NO_VOCABULARY
from bioee.training.examples import Examples
from bioee.training.rewording import reworded

DOCUMENT = parse_standoff(
    "VEGF induced growth. It did not induce growth.",
    a1="T1\tGene 0 4\tVEGF\n",
    a2="T2\tRaise 5 12\tinduced\nT3\tGrow 13 19\tgrowth\nT4\tRaise 32 38\tinduce\n"
    "E1\tRaise:T2 Cause:T1 Theme:E2\nE2\tGrow:T3\nE3\tRaise:T4\nM1\tNegation E3\n",
)


def test_copies_keep_their_mentions_and_negate_only_the_reworded_trigger():
    examples = Examples.of({"corpus": [DOCUMENT]}, NO_VOCABULARY)
    flags = {}
    for seed in range(300):
        [(source, words, sentence)] = reworded(examples.words, examples.annotation, 5, seed)
        mentions = [words[node.first] for node in sentence.nodes]
        assert source == 0
        assert mentions in (["VEGF", "induced", "growth"], ["VEGF", "induce", "growth"])
        flags[" ".join(words)] = [event.negated for event in sentence.events]
    assert flags["VEGF failed to induce growth ."] == [True, False]
    assert flags["VEGF induced not only growth ."] == [False, False]
