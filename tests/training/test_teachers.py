import pytest
from tiny_training import cooking_documents, train_tiny

from bioee.errors import BioeeError
from bioee.inference import load_model
from bioee.training.arguments import DataArguments
from bioee.training.data import gather
from bioee.training.teachers import Teachers


@pytest.fixture(scope="module")
def text_file(tmp_path_factory):
    """Fresh sentences, and every sentence of the corpus's own splits."""
    splits = [(12, 1), (4, 2), (4, 3), (30, 9)]
    path = tmp_path_factory.mktemp("text") / "meals.txt"
    path.write_text("\n".join(d.text for split in splits for d in cooking_documents(*split)))
    return path


def test_teachers_label_new_sentences_only(cooking, tiny_checkpoint, text_file):
    parts = gather(DataArguments(corpus=str(cooking / "cooking")))
    teachers = Teachers([load_model(tiny_checkpoint)] * 2, parts, seed=0)
    taught = teachers.label("cooking", [text_file], 30)
    assert taught == teachers.label("cooking", [text_file], 30)
    assert len({sentence.text for sentence in taught}) == 30
    known = " ".join(d.text for split in parts[0].corpus.splits.values() for d in split)
    assert [sentence.text for sentence in taught if sentence.text in known] == []
    for sentence in taught:
        assert ("Stop" in {event.type for event in sentence.events}) == ("stops" in sentence.text)
        assert all(entity.given == (entity.type != "Pot") for entity in sentence.entities)


def test_a_student_trains_on_them_and_answers_for_its_teachers_data(
    cooking, tiny_checkpoint, text_file, tmp_path, caplog
):
    flags = {"teachers": tiny_checkpoint, "unlabelled_text": text_file, "taught_sentences": 20}
    with caplog.at_level("INFO", "bioee"):
        student = train_tiny(cooking, tmp_path, hold_out=0.25, max_steps=2, **flags)
    assert "Training on 83 sentences" in caplog.text  # nine documents of seven, and the twenty
    teacher = load_model(tiny_checkpoint).record
    assert set(teacher.document_digests) <= set(student.record.document_digests)
    assert student.record.commands[0] == teacher.commands[0]
    assert str(text_file.parent) not in student.record.commands[1]
    assert "not held out" in student.record.scores[0].split


def test_what_cannot_be_taught_is_refused(cooking, trained, text_file, tmp_path):
    with pytest.raises(BioeeError, match="needs --teachers"):
        train_tiny(cooking, tmp_path, unlabelled_text=text_file)
    with pytest.raises(BioeeError, match="must have been trained on cooking"):
        train_tiny(cooking, tmp_path, teachers=trained("eegcn relations"))
