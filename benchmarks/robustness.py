"""What does it cost to swap names and genders, or to lose case, punctuation or speakers?

    python benchmarks/robustness.py --data DIR [--model accurate]

Dev documents are changed word by word, keep their gold annotation, and are resolved as raw text. Needs the torch extra.
"""

import argparse
import random
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import aforesaid
from aforesaid.core.dialogue import Sentence, Word
from aforesaid.core.resolution import Resolution
from aforesaid.core.tokenising import sentences_of
from aforesaid.corpora import read_split
from aforesaid.english.pronouns import FEMININE, MASCULINE
from aforesaid.scoring.evaluation import blind, evaluate
from aforesaid.training.data.documents import to_document
from aforesaid.training.data.variation import PUNCTUATION, with_other_gender
from aforesaid.training.recipe import Source


def respelled(key: Resolution, change: Callable[[list[str]], list[str]]) -> Resolution:
    """The key with other words in place of its own, and its mentions moved to match."""
    fresh = iter(change(to_document(key, Source(corpus=key.id)).words))
    turns, moved = [], {}
    for number, turn in enumerate(key.turns):
        text, done, sentences = "", 0, []
        for sentence in sentences_of(turn):
            words = []
            for word in sentence.words:
                text += turn.text[done : word.start]
                start, text, done = len(text), text + next(fresh), word.end
                moved[number, word.start], moved[number, word.end] = start, len(text)
                words.append(Word(start, len(text)))
            sentences.append(Sentence(tuple(words)))
        turns.append(replace(turn, text=text, sentences=tuple(sentences)))
    mentions = []
    for mention in key.mentions:
        start, end = moved[mention.turn, mention.start], moved[mention.turn, mention.end]
        mentions.append(replace(mention, start=start, end=end, text=turns[mention.turn].text[start:end]))
    return replace(key, dialogue=replace(key.dialogue, turns=tuple(turns)), mentions=tuple(mentions), deixis=())


def swapped(key: Resolution) -> Resolution:
    return respelled(key, lambda _: with_other_gender(to_document(key, Source(corpus=key.id)), random.Random(0)).words)


def lowered(key: Resolution) -> Resolution:
    return respelled(key, lambda words: [word.lower() for word in words])


def unpunctuated(key: Resolution) -> Resolution:
    return respelled(key, lambda words: [" " if set(word) <= PUNCTUATION else word for word in words])


def anonymous(key: Resolution) -> Resolution:
    return replace(key, dialogue=replace(key.dialogue, turns=tuple(replace(turn, speaker=None) for turn in key.turns)))


CHANGES: dict[str, Callable[[Resolution], Resolution]] = {
    "as written": lambda key: key,
    "names and genders swapped": swapped,
    "lower case": lowered,
    "no punctuation": unpunctuated,
    "neither case nor punctuation": lambda key: lowered(unpunctuated(key)),
    "no speakers": anonymous,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, required=True, metavar="DIR")
    parser.add_argument("--model", help="accurate, fast or a model folder")
    parser.add_argument("--threads", type=int)
    options = parser.parse_args()

    resolver = aforesaid.load(model=options.model, threads=options.threads)
    corpora = [read_split(options.data, name) for name in ("codicrac/dev", "gum/dev/spoken")]
    print("| Text | CoNLL F1, `codicrac/dev` | Pronouns, `gum/dev/spoken` | Of those, he | she |\n" + "|---" * 5 + "|")
    for label, change in CHANGES.items():
        dialogues, speech = (
            evaluate(keys, [resolver.resolve(blind(key, raw=True)) for key in keys])
            for keys in ([change(key) for key in corpus] for corpus in corpora)
        )
        cells = [label, f"{dialogues.scores.conll():.1f}", f"{speech.pronouns.share:.1f}"]
        for forms in (MASCULINE, FEMININE):
            outcomes = [each.outcome for each in speech.pronouns.records if each.pronoun.text.lower() in forms]
            cells.append(f"{outcomes.count('right')} of {len(outcomes)}")
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
