"""The Asian Language Treebank's Wikinews pairs: a folder with alt.train.{ja,en} and alt.dev.{ja,en}."""

from news_repairs import repair
from recipe import arguments, find, pairs, write

if __name__ == "__main__":
    corpus, output = arguments(__doc__)
    for name, part in (("alt", "train"), ("alt-dev", "dev")):
        write(output, name, repair(pairs(find(corpus, f"alt.{part}.ja"), find(corpus, f"alt.{part}.en"))))
