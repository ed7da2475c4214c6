import pytest

from bioee.errors import InputError
from bioee.text.parsing import Parse
from bioee.text.treebank import read_treebank

CONLLU = """\
# text = p50/p65 binds
1-2\tignored\t_\t_\t_\t_\t_\t_\t_\t_
1\tp50/p65\t_\t_\t_\t_\t2\tnsubj\t_\t_
2\tbinds\t_\t_\t_\t_\t0\troot\t_\t_

1\tYes\t_\t_\t_\t_\t0\troot\t_\t_
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_words_are_cut_into_our_tokens(tmp_path, line_end):
    (tmp_path / "a.conllu").write_text(CONLLU, newline=line_end)
    assert read_treebank(tmp_path) == [
        (["p50", "/", "p65", "binds"], Parse([2, 2, 3, 3], ["dep", "dep", "nsubj", "root"])),
        (["Yes"], Parse([0], ["root"])),
    ]


def test_a_head_outside_the_sentence_names_its_line(tmp_path):
    (tmp_path / "a.conllu").write_text(CONLLU.replace("2\tnsubj", "7\tnsubj"))
    with pytest.raises(InputError, match=r"a\.conllu:3"):
        read_treebank(tmp_path / "a.conllu")
