"""A toy language pair whose true links are known: the target spells each word differently, in reverse order."""

import random
from dataclasses import dataclass
from pathlib import Path

import pytest

from bunsu.bundle import SHIPPED
from bunsu.checklist import Aligner, train_aligner


@dataclass
class Toy:
    pairs: list[tuple[str, str]]
    unseen: list[tuple[str, str]]
    folder: Path


@pytest.fixture(scope="session")
def toy(tmp_path_factory):
    rng = random.Random(0)
    greek, cyrillic = (["".join(rng.choices(abc, k=6)) for _ in range(150)] for abc in ("αβγδεζηθ", "бвгджзкл"))
    sentences = [rng.sample(range(150), rng.randint(8, 14)) for _ in range(700)]
    pairs = [(" ".join(greek[w] for w in s), " ".join(cyrillic[w] for w in reversed(s))) for s in sentences]
    folder = tmp_path_factory.mktemp("toy") / "aligner"
    train_aligner(pairs[:600], folder)
    return Toy(pairs[:600], pairs[600:], folder)


@pytest.fixture(scope="session")
def shipped():
    return Aligner.load(SHIPPED / "aligner")
