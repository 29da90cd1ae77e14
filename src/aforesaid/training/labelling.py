"""A model's results for the trainer's dialogues, each worked out once and kept on disk."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

from aforesaid import joint
from aforesaid.core.dialogue import Dialogue
from aforesaid.core.files import write_text
from aforesaid.core.resolution import Resolution
from aforesaid.results import parse_result
from aforesaid.training.progress import Progress


def resolved(dialogues: Sequence[Dialogue], model: Path, cache: Path) -> list[Resolution]:
    resolver = joint.load(model)
    folder = cache / f"results-{resolver.fingerprint}"
    folder.mkdir(parents=True, exist_ok=True)
    results = []
    with Progress(f"resolving with {resolver.name}", len(dialogues)) as progress:
        for dialogue in dialogues:
            path = folder / f"{key_of(dialogue)}.json"
            if not path.exists():
                write_text(path, json.dumps(resolver.resolve(dialogue).to_dict()))
            results.append(parse_result(json.loads(path.read_bytes())))
            progress.advance()
    return results


def key_of(dialogue: Dialogue) -> str:
    said = repr([(turn.speaker, turn.text) for turn in dialogue.turns])
    return hashlib.sha256(said.encode(errors="replace")).hexdigest()[:24]
