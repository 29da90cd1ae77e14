"""How do rewritten questions compare with people's, on TREC CAsT 2019?

    python benchmarks/rewrites.py --data DIR [--model accurate] [--incremental]

A rewrite counts as right if it gains a content word that the person's rewrite also added. Each topic's questions are
the turns of one speaker. These data are for reporting only, so no question is printed.
"""

import argparse
import json
import re
from pathlib import Path

import aforesaid
from aforesaid.core.pronouns import THIRD
from aforesaid.rewriting.english.lexicon import AUXILIARIES, FUNCTION_WORDS


def words(text: str) -> set[str]:
    """Lower case, and cut at apostrophes, so that "it's" holds "it" and "Ana's" holds "ana"."""
    return set(re.findall(r"[^\W_]+", text.lower()))


def added(text: str, original: str) -> set[str]:
    return words(text) - words(original) - FUNCTION_WORDS - AUXILIARIES - {"s"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, required=True, metavar="DIR")
    parser.add_argument("--model", help="accurate, fast or a model folder")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--incremental", action="store_true", help="resolve a turn at a time")
    options = parser.parse_args()

    folder = options.data / "rewrites"
    topics = json.loads((folder / "cast2019_questions.json").read_bytes())
    lines = (folder / "cast2019_rewrites.tsv").read_text(encoding="utf-8").splitlines()
    human = dict(line.split("\t", 1) for line in lines if line)
    resolver = aforesaid.load(model=options.model, threads=options.threads)

    gained: list[bool] = []
    right: list[bool] = []
    for topic in topics:
        questions = [("user", question["raw_utterance"]) for question in topic["turn"]]
        turns = aforesaid.rewrite(resolver.resolve(questions, incremental=options.incremental))
        for question, turn in zip(topic["turn"], turns, strict=True):
            wanted = added(human[f"{topic['number']}_{question['number']}"], turn.text)
            right += [bool(words(edit.text) & wanted) for edit in turn.edits if added(edit.text, "")]
            if words(turn.text) & THIRD:
                gained.append(bool(words(turn.rewritten) & wanted))

    print(resolver.name)
    for label, outcomes in (
        ("questions with a third-person pronoun that gain a right word", gained),
        ("replacements that are right", right),
    ):
        print(f"{label:62}{sum(outcomes):4} of {len(outcomes):3}  {sum(outcomes) / max(len(outcomes), 1):6.1%}")


if __name__ == "__main__":
    main()
