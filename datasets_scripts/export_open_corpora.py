"""Export every corpus that can be downloaded to one Hub-ready Parquet folder.

python datasets_scripts/export_open_corpora.py OUTPUT
"""

import argparse

from bioee.corpora import CORPORA, read_corpus
from bioee.corpora.export import export_corpora

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", help="the folder to write")
    options = parser.parse_args()

    corpora = [read_corpus(name) for name, named in CORPORA.items() if not named.source.licensed]
    print(*export_corpora(corpora, options.output), sep="\n")
