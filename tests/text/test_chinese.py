import pytest
from tiny_architectures import SETUPS, train_setup
from tiny_parser import PACKAGE

from bioee.document import Document, Mention
from bioee.inference import load_model
from bioee.text.chinese import join_words
from bioee.text.parsing import StanzaParser
from bioee.text.segmentation import segment

pytestmark = pytest.mark.usefixtures("stand_in_parser")


def joined(*documents):
    cuts = join_words(documents, list(map(segment, documents)), StanzaParser(PACKAGE, "zh"))
    for document, cut in zip(documents, cuts, strict=True):
        spans = zip(cut.starts, cut.ends, strict=True)
        assert ["".join(document.text[start:end].split()) for start, end in spans] == cut.words
    return [["/".join(words) for words in cut.sentence_words()] for cut in cuts]


def test_characters_join_within_their_own_document_and_sentence():
    texts = ["小猫清洗白菜。昨天3月12日", "", "用 iPad 的小猫", "白\n\n菜"]
    assert joined(*(Document("d", text) for text in texts)) == [
        ["小猫/清洗/白菜/。", "昨天/3/月/12/日"],
        [],
        ["用/iPad/的/小猫"],
        ["白", "菜"],
    ]


def test_a_given_entity_keeps_its_edges_and_one_to_be_found_moves_none():
    entities = Mention("T1", "A", 1, 3, "猫清"), Mention("T2", "A", 5, 6, "菜", given=False)
    assert joined(Document("d", "小猫清洗白菜", entities)) == [["小/猫/清/洗/白菜"]]


def test_a_model_with_a_chinese_parser_reads_words_after_loading_too(invented, tmp_path):
    train_setup(SETUPS["eiegat"], invented, tmp_path, corpus=invented / "errands", max_steps=1)
    processor = load_model(tmp_path).processor
    assert processor.parser_identity.startswith(f"zh/{PACKAGE}@")
    assert processor("小猫清洗白菜")["lengths"].tolist() == [3]
