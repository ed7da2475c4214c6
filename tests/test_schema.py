from dataclasses import replace

from tiny_corpora import remedy_documents
from tiny_training import cooking_documents

from bioee.document import Relation
from bioee.schema import Schema


def test_it_learns_the_directions_of_each_relation():
    directions = Schema.learn(remedy_documents(1, 1)).relation_types
    assert directions == {"boost": ["forward"], "dull": ["backward", "forward"]}


def test_a_corpus_with_events_has_no_relation_types():
    [document] = cooking_documents(1, 1)
    document = replace(document, relations=(Relation("R1", "Near", "T1", "T2"),))
    assert Schema.learn([document]).relation_types == {}


def test_a_role_is_joint_where_its_several_arguments_share_one_event():
    events = Schema.learn(cooking_documents(2, 1)).event_types
    joint = {name: event.joint_roles for name, event in events.items()}
    assert joint == {"Boil": [], "Mix": ["Item"], "Overdo": [], "Stop": []}
