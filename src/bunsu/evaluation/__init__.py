"""Scores for any system's output, and the paper's experiment for a bundle."""

from bunsu.evaluation.experiment import Comparison, compare
from bunsu.evaluation.scores import Evaluation, System, evaluate

__all__ = ["Comparison", "Evaluation", "System", "compare", "evaluate"]
