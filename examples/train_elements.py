"""Train `agcee` to find Chinese events and their elements in CEC, on one device or several.

    accelerate launch examples/train_elements.py --output_dir runs/cec

It takes the flags of `bioee train`.
"""

import sys

from bioee.cli import main

if __name__ == "__main__":
    main(["train", "--architecture", "agcee", "--corpus", "cec", *sys.argv[1:]])
