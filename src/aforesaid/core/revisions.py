"""The commit of each pretrained model that is loaded by name, so that a change on the hub changes no answer."""

from pathlib import Path

# Only ever add to this: trained folders and caches rely on each entry. Name another commit as NAME@COMMIT.
REVISIONS = {
    "FacebookAI/roberta-base": "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    "distilbert/distilroberta-base": "fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b",
    "google-bert/bert-base-cased": "cd5ef92a9fb2f889e972770a36d4ed042daf221e",
    "sentence-transformers/all-MiniLM-L12-v2": "a50ef00143b4d5391434df20ae11632588ac25be",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
}


def pinned(name: str) -> tuple[str, str | None]:
    """The model and revision that NAME or NAME@COMMIT stands for. A folder has no revision, nor has an unknown NAME."""
    model, at, revision = name.rpartition("@")
    if at and not Path(name).exists():
        return model, revision
    return name, REVISIONS.get(name)
