"""Everything that `bunsu prepare` does: from a user's corpora to the data sets that Sockeye trains on."""

from bunsu.corpus.fingerprints import fingerprint
from bunsu.corpus.preparation import prepare
from bunsu.corpus.report import Report
from bunsu.corpus.settings import DataSettings

__all__ = ["DataSettings", "Report", "fingerprint", "prepare"]
