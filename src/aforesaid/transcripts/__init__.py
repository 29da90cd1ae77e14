"""What people bring, as Dialogues: a folder for each family of formats, and the table in `detection` that picks one."""

from aforesaid.transcripts.detection import FORMATS, parse_source, read_dialogues
from aforesaid.transcripts.options import Options
from aforesaid.transcripts.source import Source, load_source
from aforesaid.transcripts.values import MessageReader, from_python, rename_speakers

__all__ = [
    "FORMATS",
    "MessageReader",
    "Options",
    "Source",
    "from_python",
    "load_source",
    "parse_source",
    "read_dialogues",
    "rename_speakers",
]
