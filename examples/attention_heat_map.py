"""Draw where each word of a sentence looks in `eiegat`'s graph attention, as an HTML table.

    bioee train --architecture eiegat --corpus mlee --output_dir runs/eiegat
    python examples/attention_heat_map.py runs/eiegat "VEGF induces angiogenesis." > map.html

A row is a word, and its cells are its weights on its neighbours in the dependency tree.
"""

import sys
from html import escape

import torch
from transformers import AutoModel

from bioee import Document  # importing bioee registers the models


def heat_map(words: list[str], weights: torch.Tensor) -> str:
    names = [escape(word) for word in words]
    rows = ["<td>" + "".join(f'<th style="writing-mode: vertical-rl">{name}' for name in names)]
    for name, row in zip(names, weights.tolist(), strict=False):
        rows.append(f'<th style="text-align: right">{name}' + "".join(map(cell, row[: len(words)])))
    return "<table>" + "".join(f"<tr>{row}" for row in rows) + "</table>"


def cell(weight: float) -> str:
    style = f"width: 2.2em; background: hsl(15 90% {96 - 42 * weight:.0f}%)"
    return f'<td style="{style}">' + (f"{weight:.2f}" if weight else "")


if __name__ == "__main__":
    model, text = AutoModel.from_pretrained(sys.argv[1]), sys.argv[2]
    [cut] = model.processor.prepare([Document("text", text)]).segmentations
    with torch.inference_mode():
        last_layer = model(**model.processor(text), output_attentions=True).attentions[-1]
    tables = "".join(map(heat_map, cut.sentence_words(), last_layer))
    page = f'<!doctype html><title>Attention</title><body style="font: 13px sans-serif">{tables}'
    print(page.encode("ascii", "xmlcharrefreplace").decode())
