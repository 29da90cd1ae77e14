"""Annotated corpora, in and out. Gold annotation is a Resolution whose turns have their sentences filled in."""

from aforesaid.corpora.formats import FORMATS, detect_format, format_corpus, parse_corpus, read_corpus
from aforesaid.corpora.splits import read_split

__all__ = ["FORMATS", "detect_format", "format_corpus", "parse_corpus", "read_corpus", "read_split"]
