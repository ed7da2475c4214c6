import pytest
import torch
from tiny_encoders import write_bert, write_roberta
from transformers import AutoModel, AutoTokenizer

from bioee.features.collator import TokenGraphCollator
from bioee.features.table import SentenceTable, Words
from bioee.layers.encoder import PretrainedEncoder
from bioee.text.vocabulary import Vocabulary
from bioee.training.encoders import Encoder

SHORT = [["Boiling", "the", "rice", "."], ["Bo"], ["rice", "and", "rice"]]


@pytest.fixture(scope="module", params=[write_bert, write_roberta])
def folder(request, tmp_path_factory):
    return request.param(tmp_path_factory.mktemp("encoder"))


def encode(folder, sentences):
    source = Encoder.load(str(folder), None)
    layer = PretrainedEncoder(**source.settings["pretrained_encoder"]).eval()
    layer.model.load_state_dict(source.weights, strict=False)
    words = Words.of_sentences(sentences, Vocabulary([], 1, source.pieces))
    batch = TokenGraphCollator(SentenceTable(words))(range(len(sentences)))
    mask = torch.arange(batch["input_ids"].shape[1]) < batch["lengths"][:, None]
    return layer(batch["pieces"], batch["piece_counts"], batch["input_ids"], mask)


def plain(folder, words):
    """The mean state of each word's pieces, by transformers alone."""
    tokenizer = AutoTokenizer.from_pretrained(folder, add_prefix_space=True)
    inputs = tokenizer(words, is_split_into_words=True, return_tensors="pt")
    states = AutoModel.from_pretrained(folder)(**inputs).last_hidden_state[0]
    owners = torch.tensor([-1 if word is None else word for word in inputs.word_ids()])
    return torch.stack([states[owners == word].mean(0) for word in range(len(words))])


def test_short_sentences_get_the_plain_models_states(folder):
    for states, words in zip(encode(folder, SHORT), SHORT, strict=True):
        torch.testing.assert_close(states[: len(words)], plain(folder, words))
        assert not states[len(words) :].any()


@pytest.mark.parametrize("count", [30, 31, 45, 46, 100])
def test_each_piece_of_a_long_sentence_is_read_near_the_middle_of_a_window(folder, count):
    # A word is one piece here, and a window holds 30 between its two special pieces.
    words = [("rice", "r")[number * number % 7 < 2] for number in range(count)]
    states, unread = encode(folder, [["r"], words, ["rice"] * 40])[1], set(range(count))
    for first in range(0, count - 15, 15):
        stop = min(first + 30, count)
        is_same = (states[first:stop] - plain(folder, words[first:stop])).abs().amax(1) < 1e-4
        middle = range(first + 7 * (first > 0), stop - 7 * (stop < count))
        unread -= {word for word in middle if is_same[word - first]}
    assert not unread


def test_a_word_of_more_pieces_than_a_window_is_read_to_its_end(folder):
    states = encode(folder, [["ab" * 40 + ending] for ending in "xy"])
    assert states.isfinite().all() and not states[0].allclose(states[1])


def test_a_word_with_no_piece_is_zero_and_moves_no_other(tmp_path):
    states = encode(write_bert(tmp_path), [["\x07", "the", "\x07", "rice"], ["\x07"]])
    torch.testing.assert_close(states[0, [1, 3]], plain(tmp_path, ["the", "rice"]))
    assert not states[0, [0, 2]].any() and not states[1].any()
    assert encode(tmp_path, [["\x07"]]).equal(torch.zeros(1, 1, 16))


@pytest.mark.parametrize("longest", [32, 10**30])
def test_a_window_leaves_robertas_two_unusable_positions_free(longest, tmp_path):
    states = encode(write_roberta(tmp_path, positions=32, longest=longest), [["rice"] * 70])
    assert states.any(2).all()
