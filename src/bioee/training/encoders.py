"""Pretrained transformers, as a model's front end or as a source of word vectors."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer, PreTrainedModel

from bioee.errors import BioeeError
from bioee.features.collator import TokenGraphCollator, batches_by_length
from bioee.features.ragged import ranges
from bioee.features.table import SentenceTable
from bioee.models import BioeeModel
from bioee.models.loading import quietly
from bioee.text.pieces import PieceTokenizer, read_tokenizer
from bioee.text.vectors import Matrix

_MOST_DIMENSIONS = 300
_BATCH_TOKENS = 768


@dataclass(frozen=True)
class Encoder:
    pieces: PieceTokenizer
    settings: dict[str, Any]  # the configuration's fields that describe it
    weights: dict[str, torch.Tensor]

    @classmethod
    def load(cls, name: str, layers: int | None, gain: float = 1.0) -> Self:
        """From the Hub or a folder; with `layers`, only that many of the lowest."""
        with _loading(name):
            model = _model(name, **({"num_hidden_layers": layers} if layers else {}))
            pieces, framing = read_tokenizer(name)
        if model.config.is_encoder_decoder:
            raise BioeeError(f"{name} is an encoder with a decoder; use one such as BERT")
        # Some encoders, such as RoBERTa, count positions from after their padding's number.
        if positions := getattr(model.config, "max_position_embeddings", None):
            reserved = getattr(getattr(model, "embeddings", None), "padding_idx", -1) + 1
            framing["longest"] = min(framing["longest"], positions - reserved)
        config = model.config.to_dict()
        config.pop("_name_or_path", None)  # it may be a folder of the user's
        settings = {
            "pretrained_encoder": {"config": config, **framing},
            "encoder_size": model.config.hidden_size,
            "encoder_gain": gain,
        }
        return cls(pieces, settings, model.state_dict())


@torch.no_grad()
def with_encoder_states(table: SentenceTable, model: BioeeModel, bf16: bool) -> SentenceTable:
    """The states of a frozen encoder, which need working out only once."""
    assert model.pretrained
    encoder, tokens, device = model.pretrained.eval(), table.words.tokens, model.device
    states = np.empty((len(tokens.values), encoder.size), np.float16)
    for sentences in batches_by_length(table.lengths, _BATCH_TOKENS):
        batch = TokenGraphCollator(table)(sentences)
        mask = torch.arange(batch["input_ids"].shape[1]) < batch["lengths"][:, None]
        inputs = batch["pieces"], batch["piece_counts"], batch["input_ids"], mask
        with torch.autocast(device.type, torch.bfloat16, enabled=bf16):
            encoded = encoder(*(tensor.to(device) for tensor in inputs)).cpu()
        states[ranges(tokens.starts[sentences], tokens.counts[sentences])] = encoded[mask].numpy()
    return replace(table, encoded=states)


def input_embeddings(name: str) -> tuple[list[str], Matrix]:
    """An encoder's vocabulary and its vectors, reduced to their principal components."""
    with _loading(name):
        vectors = _model(name).get_input_embeddings().weight.numpy(force=True)  # type: ignore[operator]
        tokenizer = AutoTokenizer.from_pretrained(name)
    rows = sorted(row for row in tokenizer.get_vocab().values() if row < len(vectors))
    centred = vectors[rows] - vectors[rows].mean(0)
    _, directions = np.linalg.eigh(centred.T @ centred)
    words = [str(tokenizer.decode([row])).strip() for row in rows]
    return words, centred @ directions[:, ::-1][:, :_MOST_DIMENSIONS]


def _model(name: str, **options: Any) -> PreTrainedModel:
    model, report = AutoModel.from_pretrained(
        name, dtype=torch.float32, trust_remote_code=False, output_loading_info=True, **options
    )
    if missing := [key for key in report["missing_keys"] if not key.startswith("pooler.")]:
        raise BioeeError(f"{name} lacks weights such as {min(missing)}: has it so many layers?")
    return model


@contextmanager
def _loading(name: str) -> Iterator[None]:
    try:
        with quietly():
            yield
    except BioeeError:
        raise
    except (OSError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise BioeeError(
            f"{name} is no file, and cannot be loaded as an encoder: {cause}"
        ) from error
