"""`make bench`: every feature through each of its interfaces, beside its peer."""
