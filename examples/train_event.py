"""Train an event extractor, on one device or several.

    accelerate launch examples/train_event.py --corpus mlee --output_dir runs/mlee

This is `bioee train` as a script: `--help` lists the flags, and docs/training.md explains them.
"""

import sys

from bioee.cli import main

if __name__ == "__main__":
    main(["train", *sys.argv[1:]])
