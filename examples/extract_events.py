"""Print the events of a sentence, with the bundled model."""

from transformers import pipeline

import bioee  # noqa: F401  (registers the pipeline)

result = pipeline("biomedical-event-extraction")("VEGF induces angiogenesis in tumors.")

names = {entity["id"]: entity["text"] for entity in result["entities"]}
names |= {event["id"]: f"[{event['trigger']['text']}]" for event in result["events"]}
for event in result["events"]:
    arguments = ", ".join(f"{link['role']}={names[link['ref']]}" for link in event["arguments"])
    print(f"{event['type']} {names[event['id']]} ({arguments}) {event['score']:.2f}")
