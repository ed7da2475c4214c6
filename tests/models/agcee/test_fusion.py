import pytest
import torch
from tiny_architectures import SETUPS, train_setup
from token_batches import tokens_of

from bioee.features.table import Words
from bioee.models import AgceeConfig
from bioee.models.agcee.fusion import GatedAttention, SentenceVectors
from bioee.text.vocabulary import Vocabulary

VOCABULARY = Vocabulary(list("煮菜汤风雨云猫"), 1)
SEEN = ["煮菜", "煮汤", "菜汤汤", "风雨", "风云", "雨云云"]


def vectors(*sentences, size=2):
    torch.manual_seed(0)
    layer = SentenceVectors(len(VOCABULARY), size)
    layer.fit(Words.of_sentences(SEEN, VOCABULARY))
    return layer.train()(tokens_of(sentences, VOCABULARY))


def test_sentences_on_one_topic_are_close_though_they_share_no_word():
    cooking, more_cooking, weather = vectors("煮", "菜汤", "风雨云")
    assert cooking @ more_cooking > 1.9
    assert cooking @ weather == pytest.approx(0, abs=0.1)


def test_a_sentence_has_one_vector_whatever_its_batch():
    torch.testing.assert_close(vectors("云煮云雨菜", "煮风")[1], vectors("煮风")[0])


def test_words_that_training_never_saw_add_nothing():
    unseen, mixed, seen = vectors("猫", "猫煮", "煮")
    assert not unseen.any() and mixed.allclose(seen)


def test_a_corpus_may_have_fewer_sentences_than_the_vector_has_features():
    assert vectors("煮菜", size=16).norm() == pytest.approx(4)


def test_the_same_seed_fits_the_same_vectors(invented, tmp_path):
    models = [train_setup(SETUPS["agcee"], invented, tmp_path / n, max_steps=1) for n in "ab"]
    first, second = (model.sentence_vectors.table for model in models)
    assert first.any() and first.equal(second)


def test_each_character_takes_its_own_share_of_the_sentence_vector():
    torch.manual_seed(0)
    layer = GatedAttention(AgceeConfig(word_size=6, sentence_size=4))
    words, sentence = torch.randn(1, 2, 6), torch.randn(1, 4)
    values = layer.keys_and_values(sentence)[0, 6:]
    gates = ((layer(words, sentence, None) - words)[0] / values).view(2, 3, 2)
    torch.testing.assert_close(gates[..., 0], gates[..., 1])  # one for each head
    assert ((gates > 0) & (gates < 1)).all() and not gates[0].allclose(gates[1], atol=1e-3)
