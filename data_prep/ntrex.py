"""NTREX-128: a folder with its English source and its Japanese reference."""

from news_repairs import repair
from recipe import arguments, find, pairs, write

if __name__ == "__main__":
    corpus, output = arguments(__doc__)
    japanese = find(corpus, "newstest2019-ref.jpn.txt", "ntrex.ja")
    english = find(corpus, "newstest2019-src.eng.txt", "ntrex.en")
    write(output, "ntrex", repair(pairs(japanese, english)))
