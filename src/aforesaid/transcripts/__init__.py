"""What people bring, as Dialogues: one file a format in `formats`, and the table in `detection` that picks one."""

from aforesaid.transcripts.detection import FORMATS, parse_source, read_dialogues
from aforesaid.transcripts.results import parse_result, results_in
from aforesaid.transcripts.source import Source, load_source
from aforesaid.transcripts.values import from_python, rename_speakers

__all__ = [
    "FORMATS",
    "Source",
    "from_python",
    "load_source",
    "parse_result",
    "parse_source",
    "read_dialogues",
    "rename_speakers",
    "results_in",
]
