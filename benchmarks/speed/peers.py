"""What one would use in place of each of Bunsu's features. See jobs.py."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

Work = Callable[[Path], object]
CORES = len(os.sched_getaffinity(0))
BATCH = 16  # sentences; at beam 4, larger batches are slower for a model this small


def lines(path: Path) -> list[str]:
    return path.read_text("utf-8").split("\n")[:-1]


def pairs(folder: Path) -> list[tuple[str, str]]:
    return list(zip(lines(folder / "ja"), lines(folder / "en"), strict=True))


def read_parts(bundle: Any) -> Callable[[Iterable[str]], list[list[Any]]]:
    """The models read nothing but Bunsu's pieces, so a peer that starts from text needs this too."""
    from bunsu import split_japanese
    from bunsu.translation.parts import Reader

    reader = Reader(bundle, None)
    return lambda texts: [[part for each in split_japanese(text) for part in reader.read(each)] for text in texts]


def _decoder(root: Path, workers: int) -> Callable[[list[list[str]]], list[list[str]]]:
    """The controller at beam 4, always asked for one sentence. `workers` batches run at once and share the cores."""
    import ctranslate2

    folder = str(root / "bundle" / "controller")
    model = ctranslate2.Translator(folder, compute_type="int8", inter_threads=workers, intra_threads=CORES // workers)

    def decode(sources: list[list[str]]) -> list[list[str]]:
        results = model.translate_batch([["<1>", *pieces] for pieces in sources], beam_size=4, max_batch_size=BATCH)
        return [result.hypotheses[0] for result in results]

    return decode


def _pieces_to_pieces(workers: int, root: Path) -> Work:
    decode = _decoder(root, workers)
    return lambda folder: decode([line.split() for line in lines(folder / "pieces")])


def _text_to_text(workers: int, root: Path) -> Work:
    from bunsu.bundle import Bundle

    bundle = Bundle.open(root / "bundle")
    read, decode = read_parts(bundle), _decoder(root, workers)

    def work(folder: Path) -> None:
        groups = read(lines(folder / "ja"))
        written = map(bundle.subwords.write, decode([part.pieces for group in groups for part in group]))
        english = (" ".join(part.protected.restore(next(written)) for part in group) for group in groups)
        (folder / "peer").write_text("".join(line + "\n" for line in english), "utf-8")

    return work


pieces_by_batch, pieces_by_thread = partial(_pieces_to_pieces, CORES), partial(_pieces_to_pieces, 1)
text_by_batch, text_by_thread = partial(_text_to_text, CORES), partial(_text_to_text, 1)


def sockeye_chain(root: Path) -> Work:
    """The paper's way: the estimator translates, and its leading tag goes in front of the controller's input."""
    from benchmarks.speed import stock

    def work(folder: Path) -> float:
        if folder.name == "warm-up":  # each run is a new process
            return 0.0
        sources = lines(folder / "pieces")
        first, tagged = stock.translate(root / "estimator", sources)
        sources = [f"{output.split(' ')[0]} {line}" for output, line in zip(tagged, sources, strict=True)]
        return first + stock.translate(root / "controller", sources)[0]

    return work


def first_step(root: Path) -> Work:
    import ctranslate2

    from bunsu.bundle import Bundle

    read = read_parts(Bundle.open(root / "bundle"))
    model = ctranslate2.Translator(str(root / "bundle" / "estimator"), inter_threads=CORES, intra_threads=1)

    def work(folder: Path) -> object:
        sources = [part.pieces for group in read(lines(folder / "ja")) for part in group]
        return model.translate_batch(sources, beam_size=1, max_decoding_length=1, max_batch_size=BATCH)

    return work


def nupunkt(_root: Path) -> Work:
    from nupunkt import sent_tokenize

    return lambda folder: [len(sent_tokenize(line)) for line in lines(folder / "en")]


def sacrebleu(_root: Path) -> Work:
    from sacrebleu import BLEU, CHRF

    def work(folder: Path) -> object:
        hypotheses, references = lines(folder / "mt"), [lines(folder / "en")]
        return [metric().corpus_score(hypotheses, references, n_bootstrap=1000) for metric in (BLEU, CHRF)]

    return work


def _words(folder: Path) -> list[tuple[list[str], list[str]]]:
    from bunsu.text.morphemes import surfaces
    from bunsu.text.subwords import english_tokens

    return [(surfaces(ja), english_tokens(en.lower())) for ja, en in pairs(folder) if ja.strip() and en.strip()]


def train_fast_align(folder: Path, out: Path) -> None:
    from systran_align import generate_alignment_probabilities

    (out / "both").write_text("".join(f"{' '.join(x)} ||| {' '.join(y)}\n" for x, y in _words(folder)), "utf-8")
    files = (str(out / name) for name in ("both", "forward", "backward"))
    generate_alignment_probabilities(*files, favor_diagonal=True, optimize_tension=True, variational_bayes=True)


def fast_align_train(_root: Path) -> Work:
    return lambda folder: train_fast_align(folder, folder)


def fast_align_apply(root: Path) -> Work:
    from systran_align import Aligner

    aligner = Aligner(str(root / "forward"), str(root / "backward"))
    return lambda folder: aligner.align_batch(*map(list, zip(*_words(folder), strict=True)))


def subword_nmt(_root: Path) -> Work:
    """The usual script: tokenise, learn BPE and apply it, a process for each language. It protects nothing."""
    from concurrent.futures import ProcessPoolExecutor

    def work(folder: Path) -> None:
        with ProcessPoolExecutor(2) as pool:
            list(pool.map(_segment, (folder / "ja", folder / "en")))

    return work


def _segment(path: Path) -> None:
    from io import StringIO

    from sacremoses import MosesTokenizer
    from subword_nmt.apply_bpe import BPE
    from subword_nmt.learn_bpe import learn_bpe

    from bunsu.text.morphemes import surfaces

    tokenise = surfaces if path.name == "ja" else MosesTokenizer("en").tokenize
    text, codes = [" ".join(tokenise(line)) + "\n" for line in lines(path)], StringIO()
    learn_bpe(text, codes, 8000)
    path.with_suffix(".bpe").write_text("".join(map(BPE(codes).process_line, text)), "utf-8")
