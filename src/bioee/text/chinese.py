"""Chinese words from characters, for the models that read a dependency tree."""

from collections.abc import Iterable, Sequence
from itertools import islice, pairwise

import numpy as np

from bioee.document import Document
from bioee.text.parsing import StanzaParser
from bioee.text.segmentation import Segmentation
from bioee.text.tokens import is_ideograph


def join_words(
    documents: Sequence[Document], cuts: Sequence[Segmentation], parser: StanzaParser
) -> list[Segmentation]:
    """Join ideographs into stanza's words. Sentences and given entities keep their edges."""
    texts = ["".join(tokens) for cut in cuts for tokens in cut.sentence_words()]
    word_starts = iter(parser.word_starts(texts))
    return [
        _joined(document, cut, islice(word_starts, len(cut.bounds) - 1))
        for document, cut in zip(documents, cuts, strict=True)
    ]


def _joined(
    document: Document, cut: Segmentation, word_starts: Iterable[list[int]]
) -> Segmentation:
    if not cut.words:
        return cut
    opens = np.concatenate(
        [
            np.isin(np.cumsum([0, *map(len, tokens[:-1])]), [0, *starts])
            for tokens, starts in zip(cut.sentence_words(), word_starts, strict=True)
        ]
    )
    stands_alone = np.array([not is_ideograph(token) for token in cut.words])
    opens |= stands_alone | np.roll(stands_alone, 1)
    edges = [edge for entity in document.given_entities for span in entity.spans for edge in span]
    opens |= np.isin(cut.starts, edges) | np.roll(np.isin(cut.ends, edges), 1)

    bounds = np.append(np.flatnonzero(opens), len(opens))
    words = ["".join(cut.words[first:stop]) for first, stop in pairwise(bounds.tolist())]
    starts, ends = cut.starts[bounds[:-1]], cut.ends[bounds[1:] - 1]
    return Segmentation(words, starts, ends, np.searchsorted(bounds, cut.bounds))
