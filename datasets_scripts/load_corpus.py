"""Build a corpus with the `datasets` builder, and show its splits and first document.

python datasets_scripts/load_corpus.py mlee [--parser_package craft]
"""

import argparse

from bioee.corpora import CORPORA, load_corpus

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help=f"a folder, or one of {', '.join(CORPORA)}")
    parser.add_argument("--data_dir", help="where the archive is, to use instead of downloading")
    parser.add_argument("--parser_package", help="add the parses of this stanza package")
    options = parser.parse_args()

    splits = load_corpus(
        options.corpus, data_dir=options.data_dir, parser_package=options.parser_package
    )
    print(splits)
    first = next(iter(splits.values()))[0]
    print(f"{first['id']}: {len(first['entities'])} entities, {len(first['events'])} events")
