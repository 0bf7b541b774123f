"""The estimator, the count policy, the search and the chain that joins them."""

from bunsu.translation.records import Estimate, Link, Segment, SegmentEstimate, Translation
from bunsu.translation.translator import Translator

__all__ = ["Estimate", "Link", "Segment", "SegmentEstimate", "Translation", "Translator"]
