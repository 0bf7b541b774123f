"""Finds repetition, cut-off, additions and omissions in any translation, without a reference."""

from typing import TYPE_CHECKING, Any

from bunsu.checklist.aligner import Aligner
from bunsu.checklist.checker import Checklist
from bunsu.checklist.findings import Finding
from bunsu.checklist.spans import source_spans

if TYPE_CHECKING:
    from bunsu.checklist.training import train_aligner

__all__ = ["Aligner", "Checklist", "Finding", "source_spans", "train_aligner"]


def __getattr__(name: str) -> Any:
    if name != "train_aligner":  # loaded late, because translating imports this package and must start quickly
        raise AttributeError(name)
    from bunsu.checklist.training import train_aligner

    return train_aligner
