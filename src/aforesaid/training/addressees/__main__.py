"""Fit the choice of addressee: python -m aforesaid.training.addressees recipes --data DIR"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from aforesaid.core.files import write_text
from aforesaid.joint.people.chooser import WEIGHTS, Chooser
from aforesaid.training.addressees.examples import View, examples_of
from aforesaid.training.addressees.fitting import fitted
from aforesaid.training.addressees.labelled import Labelled, read_labelled

RADIO = ("dialogues/radio/*.txt", "addressees/train/radio*.txt")
SCENES = ("addressees/train/scenes.txt",)
TALK = (
    "addressees/train/hearings.txt",
    "addressees/train/excerpts.jsonl",
    "dialogues/hard/scenes_*.txt",
    "dialogues/general/meeting_*.txt",
)
CORPORA = ("gum/train/conversation", "gum/train/court", "gum/train/interview", "gum/train/vlog", "codicrac/train/ami")


def versions(recipes: Path, data: Path) -> Iterator[list[tuple[Labelled, View]]]:
    """For each dialogue, the ways in which it is played."""

    def read(patterns: tuple[str, ...]) -> list[Labelled]:
        files = [file for pattern in patterns for file in sorted(recipes.glob(pattern))]
        return [each for file in files for each in read_labelled(file, data)]

    for number, log in enumerate(read(RADIO)):
        plain = log.as_recognised()
        part = (log, plain)[number % 2].first(4 + number % 9).without(log.dialogue.speakers[-1 - number % 2])
        yield [(log, "whole"), (log, "live"), (plain, "whole"), (plain, "live with a roster"), (part, "whole")]
    for scene in read(SCENES):
        yield [(scene, "whole"), (scene, "live"), (scene.as_recognised(), "whole")]
    for talk in (*read(TALK), *(each for name in CORPORA for each in read_labelled(Path(name), data))):
        yield [(talk, "whole"), (talk, "live")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recipes", type=Path, help="the project's recipes folder")
    parser.add_argument("--data", type=Path, required=True, metavar="DIR")
    parser.add_argument("--output", "-o", type=Path, default=WEIGHTS, help="the default is the shipped file")
    options = parser.parse_args()

    dialogues = list(versions(options.recipes, options.data))
    chooser = Chooser({}, np.zeros((1, 2)), np.zeros(1))
    for told, networks, epochs in ((True, 1, 2), (False, 4, 8)):  # the second round meets the mistakes of the first
        examples = [
            [each for labelled, view in ways for each in examples_of(labelled, view, chooser, told=told)]
            for ways in dialogues
        ]
        chooser = fitted(examples, networks=networks, epochs=epochs)
    write_text(options.output, chooser.to_json())
    print(f"fitted {len(chooser.rows):,} features to {sum(map(len, examples)):,} choices, in {options.output}")


if __name__ == "__main__":
    main()
