"""From scores to structures: mentions, candidate events, and nested events in a `Document`.

A *mention* is a row of (sentence, first token, last token, type). A *link* joins a trigger to an
argument by a role. A *frame* is a trigger with a set of its links: an event, except that a nested
argument is still a trigger, which may stand for several events.
"""

# Importing transformers registers the models, which need this package's modules whole.
import transformers  # noqa: F401
