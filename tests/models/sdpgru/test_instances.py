from itertools import combinations

import networkx
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from strategies import trees
from token_batches import tokens_of, with_drugs

from bioee.models.drug_pairs import Spelling
from bioee.models.sdpgru.instances import Instances, Stands

parts = st.sampled_from(["@Zorbal", "@Velmo_root", "dulls", "of", "12", "2.5", "(", ")"])
phrases = st.recursive(
    parts, lambda inner: st.lists(inner, max_size=3).map(lambda some: f"( {' '.join(some)} )")
)
texts = st.builds(
    lambda *pieces: "{} @Oskel {} @Blue_fenwort {}".format(*map(" ".join, pieces)),
    *[st.lists(phrases, max_size=2)] * 3,
)


def instances(kind, sentences, drugs, heads=None):
    """Each pair of drugs in a sentence, with the words that `kind` reads for it."""
    tokens = tokens_of(sentences)
    if heads:
        heads = torch.tensor([tree + [0] * (tokens.mask.shape[1] - len(tree)) for tree in heads])
    pairs = [(a, b) for a, b in combinations(drugs.tolist(), 2) if a[0] == b[0]]
    cut = getattr(Instances(Spelling.of(tokens), tokens.mask, drugs, heads), kind)
    rows = zip(*(part.tolist() for part in cut(*torch.tensor(pairs).unbind(1))), strict=True)
    for (first, second), (places, stands, length) in zip(pairs, rows, strict=True):
        read = zip(places[:length], stands, strict=False)
        yield first, second, [Stands(s).name if s else sentences[first[0]][p] for p, s in read]


def blinded(words, drugs, first, second):
    """What stands for each token; None for the pair's other words."""
    names = [{"12": "NUM", "2.5": "FLOAT"}.get(word, word) for word in words]
    for drug in drugs.tolist():
        if drug[0] == first[0]:
            is_in_pair = drug in (first, second)
            names[drug[1] : drug[2] + 1] = [None if is_in_pair else "DRUG0"] * (
                drug[2] - drug[1] + 1
            )
    names[first[1]], names[second[2]] = "DRUG1", "DRUG2"
    return names


def without_asides(names):
    kept, group, depth = [], [], 0
    for name in names:
        group.append(name)
        depth += (name == "(") - (name == ")")
        if depth < 0:
            return names
        if depth == 0:
            kept += group if len(group) == 1 or {"DRUG1", "DRUG2"} & set(group) else []
            group = []
    return names if depth else kept


@given(st.lists(texts, min_size=1, max_size=3))
def test_sentences_are_blinded_and_lose_their_asides(texts):
    sentences, drugs = with_drugs(*texts)
    for first, second, read in instances("sentences", sentences, drugs):
        words = sentences[first[0]]
        names = zip(blinded(words, drugs, first, second), words, strict=True)
        one_word_each = [
            name for name, word in names if name and not (name == "DRUG0" and word.islower())
        ]
        assert read == without_asides(one_word_each)


@given(st.lists(texts, min_size=1, max_size=2), st.data())
def test_paths_are_shortest_and_emptied_if_half_are_other_drugs(texts, data):
    sentences, drugs = with_drugs(*texts)
    heads = [data.draw(trees(len(words), len(words))) for words in sentences]
    for first, second, read in instances("paths", sentences, drugs, heads):
        graph = networkx.Graph(enumerate(heads[first[0]]))
        names = blinded(sentences[first[0]], drugs, first, second)
        path = [names[n] for n in networkx.shortest_path(graph, first[1], second[2]) if names[n]]
        assert read == (path if 2 * path.count("DRUG0") < len(path) else [])


def test_a_worked_example():
    sentences, drugs = with_drugs("@Zorbal ( or @Oskel ) dulls 2.5 of 12 @Velmo_root ( dried )")
    assert [" ".join(read) for *_, read in instances("sentences", sentences, drugs)] == [
        "DRUG1 ( or DRUG2 ) dulls FLOAT of NUM DRUG0",
        "DRUG1 dulls FLOAT of NUM DRUG2",
        "DRUG0 ( or DRUG1 ) dulls FLOAT of NUM DRUG2",
    ]


@pytest.mark.parametrize(
    ("between", "path"),
    [("@B", "DRUG1 DRUG0 DRUG2"), ("@B @C", ""), ("of " * 40, f"DRUG1 {'of ' * 40}DRUG2")],
)
def test_a_path_along_a_chain(between, path):
    sentences, drugs = with_drugs(f"@A {between} @Z")
    chain = [max(token - 1, 0) for token in range(len(sentences[0]))]
    from_first = [read for a, _, read in instances("paths", sentences, drugs, [chain]) if not a[1]]
    assert " ".join(from_first[-1]) == path
