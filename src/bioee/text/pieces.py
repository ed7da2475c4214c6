"""Words cut into the pieces that a pretrained encoder reads."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from tokenizers import Tokenizer

from bioee.errors import BioeeError

_LONGEST_INPUT = 512


class PieceTokenizer:
    """Each word is cut on its own, so its pieces are the same in every sentence."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        # A sentence model's tokenizer file often has both turned on.
        tokenizer.no_truncation()
        tokenizer.no_padding()
        self.tokenizer = tokenizer

    def cut(self, words: Sequence[str]) -> list[list[int]]:
        """A word that the tokenizer deletes, such as a control character, has no piece."""
        encodings = self.tokenizer.encode_batch_fast(
            [[word] for word in words], is_pretokenized=True, add_special_tokens=False
        )
        return [encoding.ids for encoding in encodings]

    def save(self, path: Path) -> None:
        self.tokenizer.save(str(path), pretty=False)

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(Tokenizer.from_buffer(path.read_bytes()))


def read_tokenizer(name: str) -> tuple[PieceTokenizer, dict[str, Any]]:
    """An encoder's tokenizer, and how its inputs are framed: see `PretrainedEncoder`."""
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(name, add_prefix_space=True)
    if not hasattr(tokenizer, "backend_tokenizer"):
        raise BioeeError(f"{name} has no tokenizer that the `tokenizers` library can run")
    sample = tokenizer("a", return_special_tokens_mask=True)
    pieces, is_special = sample["input_ids"], sample["special_tokens_mask"]
    framing = {
        "before": pieces[: is_special.index(0)],
        "after": pieces[len(pieces) - is_special[::-1].index(0) :],
        "padding": tokenizer.pad_token_id or 0,
        "longest": min(tokenizer.model_max_length, _LONGEST_INPUT),
    }
    return PieceTokenizer(Tokenizer.from_str(tokenizer.backend_tokenizer.to_str())), framing
