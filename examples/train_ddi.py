"""Train a drug-interaction extractor on DDI-2013, on one device or several.

    accelerate launch examples/train_ddi.py --output_dir runs/ddi
    accelerate launch examples/train_ddi.py --architecture sdpgru --output_dir runs/sdpgru

It takes the flags of `bioee train`. The first command trains `eegcn` with its relation head.
"""

import sys

from bioee.cli import main

if __name__ == "__main__":
    main(["train", "--corpus", "ddi2013", "--weight_decay", "0.05", *sys.argv[1:]])
