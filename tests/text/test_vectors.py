import numpy as np
import pytest
from gensim.models import FastText
from gensim.models.fasttext import save_facebook_model

from bioee.errors import InputError
from bioee.text.vector_training import train_vectors
from bioee.text.vectors import load_vectors
from bioee.text.vocabulary import subword_buckets

TEXT = ["Kinases phosphorylate serine residues.", "Surgeons transplant donated kidneys."] * 40


def cosine(a, b):
    return a @ b / np.linalg.norm(a) / np.linalg.norm(b)


def test_text_and_binary_files_give_the_same_vectors(tmp_path):
    for name in ("words.vec", "words.bin"):
        assert train_vectors(TEXT, tmp_path / name, size=8, epochs=1) == 9
    text, binary = load_vectors(tmp_path / "words.vec"), load_vectors(tmp_path / "words.bin")
    np.testing.assert_allclose(text["Kinases"], binary["kinases"], atol=1e-5)


def test_fasttexts_own_binary_format_loads(tmp_path):
    model = FastText([line.split() for line in TEXT], vector_size=8, bucket=50, epochs=1)
    save_facebook_model(model, str(tmp_path / "model.bin"))
    assert {"kinases", "serine"} <= set(load_vectors(tmp_path / "model.bin").vocabulary.words)


def test_a_word_without_a_row_is_near_the_words_it_resembles(tmp_path):
    path = tmp_path / "words.vec"
    path.write_text("4 3\nkidney 0 0 1\nserine 0 1 0\nphosphorylate 1 0 0\ndonor -1 0 0\n")
    vectors = load_vectors(path, max_words=1, needed=["Serine"])
    assert vectors.vocabulary.words == ["kidney", "serine"]
    assert cosine(vectors["phosphorylate"], np.array([1, -0.25, -0.25])) > 0.95
    assert cosine(vectors["kidneys"], vectors["kidney"]) > 0.7


def test_another_kind_of_file_is_refused(tmp_path):
    (tmp_path / "notes.vec").write_text("these are not vectors\n")
    with pytest.raises(InputError, match=r"notes\.vec: not a word2vec"):
        load_vectors(tmp_path / "notes.vec")


def test_the_subword_hash_that_checkpoints_rely_on_stays_the_same():
    assert subword_buckets("p53", 1000) == [475, 562, 618, 437, 400, 662]
