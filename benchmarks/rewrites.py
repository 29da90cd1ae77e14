"""How well do completed follow-ups match people's rewrites, find passages, and mend chats?

    python benchmarks/rewrites.py --data DIR [--parts cast search chats speed] [--min-confidence 0.5]

Every turn goes through `standalone`. A word counts as added if it is a content word that the turn as typed lacks. A
chat's turn is mended if the added words have an F1 of a half with the wanted ones, and has a wrong referent if none
of them is wanted. Where a case lists words that it must and must not gain, those decide.
"""

import argparse
import json
import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import log
from pathlib import Path
from statistics import fmean, median

from pronouns import RECIPES, cell

import aforesaid
from aforesaid.english.function_words import AUXILIARIES, FUNCTION_WORDS
from aforesaid.english.stems import stems_in

Rewrite = Callable[[Sequence[dict]], aforesaid.RewrittenTurn]

VERBS = stems_in(" ".join(AUXILIARIES))
STOP_WORDS = FUNCTION_WORDS | AUXILIARIES
CHATS = [
    RECIPES / "chats/dev.jsonl",
    *(RECIPES / f"follow-ups/{name}.jsonl" for name in ("dev", "dev-offers", "unseen", "unseen-offers")),
    Path(__file__).with_name("chats.jsonl"),
]


def records(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def follow_ups(dialogues: Sequence[dict]) -> Iterator[list[dict]]:
    """Each turn that has a rewrite, and each alternative to one, at the end of its history."""
    for turns in (dialogue["turns"] for dialogue in dialogues):
        for at, turn in enumerate(turns[1:], start=1):
            wordings = [turn, *(turn | each for each in turn.get("alternatives", ()))]
            yield from ([*turns[:at], each] for each in wordings if "rewrite" in each)


def added(text: str, typed: str) -> set[str]:
    return stems_in(text) - stems_in(typed) - VERBS


def f1(pairs: Sequence[tuple[set[str], set[str]]]) -> float:
    return 200 * sum(len(a & b) for a, b in pairs) / max(sum(len(a) + len(b) for a, b in pairs), 1)


def cast_2019(folder: Path) -> Iterator[dict]:
    lines = (folder / "cast2019_rewrites.tsv").read_text(encoding="utf-8").splitlines()
    human = dict(line.split("\t", 1) for line in lines if line)
    for topic in json.loads((folder / "cast2019_questions.json").read_bytes()):
        asked = [(each["raw_utterance"], human[f"{topic['number']}_{each['number']}"]) for each in topic["turn"]]
        yield {"turns": [{"speaker": "user", "text": text, "rewrite": rewrite} for text, rewrite in asked]}


def cast(folder: Path, rewrite: Rewrite) -> None:
    print("| F1 of added words | Turns | Completed | The organisers' rewriter |\n|---|---|---|---|")
    sets = {"CAsT 2019": [*cast_2019(folder)]}
    sets |= {f"CAsT {year}": records(folder / f"dev/cast{year}.jsonl") for year in (2020, 2022)}
    for name, dialogues in sets.items():
        ours, theirs = [], []
        for turns in follow_ups(dialogues):
            typed, wanted = turns[-1]["text"], added(turns[-1]["rewrite"], turns[-1]["text"])
            ours.append((added(rewrite(turns).rewritten, typed), wanted))
            theirs += [(added(turns[-1]["peer"], typed), wanted)] if "peer" in turns[-1] else []
        print(f"| {name} | {len(ours)} | {f1(ours):.1f} | {f'{f1(theirs):.1f}' if theirs else ''} |", flush=True)


def terms_of(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", text.lower()) if word not in STOP_WORDS]


def bm25(passages: Sequence[dict]) -> Callable[[str], list[str]]:
    """A search that gives the best five ids, with k1 = 1.2, b = 0.75, stop words and no stemming."""
    texts = {each["id"]: terms_of(each["text"]) for each in passages}
    mean, index = fmean(map(len, texts.values())), defaultdict(dict)
    for id, words in texts.items():
        for word, count in Counter(words).items():
            index[word][id] = 2.2 * count / (count + 1.2 * (0.25 + 0.75 * len(words) / mean))

    def best(query: str) -> list[str]:
        scores = Counter()
        for found in (index[word] for word in terms_of(query)):
            rarity = log(1 + (len(texts) - len(found) + 0.5) / (len(found) + 0.5))
            scores.update({id: rarity * weight for id, weight in found.items()})
        return [id for id, _ in scores.most_common(5)]

    return best


def search(folder: Path, rewrite: Rewrite) -> None:
    best, questions = bm25(records(folder / "dev/mtrag_passages.jsonl")), records(folder / "dev/mtrag_questions.jsonl")
    queries = {
        "as typed": lambda turns: turns[-1]["text"],
        "after the previous question": lambda turns: f"{turns[-3]['text']} {turns[-1]['text']}",
        "completed": lambda turns: rewrite(turns).rewritten,
    }
    print(f"| MTRAG-UN, {len(questions)} turns | BM25 recall at 5 |\n|---|---|")
    for name, query in queries.items():
        found = [
            fmean(id in ids for id in each["relevant"]) for each in questions for ids in [best(query(each["turns"]))]
        ]
        print(f"| {name} | {100 * fmean(found):.1f} |", flush=True)


def judged_chats(path: Path, rewrite: Rewrite) -> Iterator[tuple[str, aforesaid.RewrittenTurn, bool, bool]]:
    """Each turn's kind and rewrite, whether it is mended, and whether it has a wrong referent."""
    for case in records(path):
        if "must" in case:
            turn = rewrite([{"speaker": speaker, "text": text} for speaker, text in case["turns"]])
            gained = " ".join(edit.text for edit in turn.edits).lower()
            must, must_not = ([word.lower() in gained for word in case[key]] for key in ("must", "must_not"))
            is_wrong = any(must_not) or bool(added(turn.rewritten, turn.text) and not any(must))
            yield case["kind"] if must else "nothing", turn, all(must) and not any(must_not), is_wrong
            continue
        for turns in follow_ups([case]):
            turn = rewrite(turns)
            ours, wanted = added(turn.rewritten, turn.text), added(turns[-1]["rewrite"], turn.text)
            if wanted or turns[-1]["kind"] == "nothing":
                yield turns[-1]["kind"], turn, f1([(ours, wanted)]) >= 50, bool(ours and not ours & wanted)


def chats(_: Path, rewrite: Rewrite) -> None:
    rows = defaultdict(lambda: {path: Counter() for path in CHATS})
    for path in CHATS:
        for kind, turn, is_mended, is_wrong in judged_chats(path, rewrite):
            is_flagged = turn.needs_context >= 0.5
            if kind == "nothing":
                rows["complete turns left as typed"][path][not turn.edits] += 1
            else:
                rows[f"{'turns with a pronoun' if kind == 'pronoun' else 'other turns'} mended"][path][is_mended] += 1
                rows["incomplete turns given a wrong referent"][path][is_wrong] += 1
                if not turn.edits:
                    rows["incomplete turns left as typed that are flagged"][path][is_flagged] += 1
            rows["turns that are not flagged"][path][not is_flagged] += 1
            if not is_flagged:
                rows["of those, right"][path][not turn.edits if kind == "nothing" else is_mended] += 1
    print(f"| Made-up chats | {' | '.join(f'`{path.parent.name}/{path.name}`' for path in CHATS)} |")
    print(f"|---|{'---|' * len(CHATS)}")
    for name, cells in rows.items():
        print(f"| {name} | {' | '.join(map(cell, cells.values()))} |")


def speed(_: Path, rewrite: Rewrite) -> None:
    """The same follow-ups end histories of two lengths, which are filled from other chats."""
    dialogues = records(RECIPES / "follow-ups/dev.jsonl")
    asked = [turns[-5:] for turns in follow_ups(dialogues) if len(turns) >= 5][:40]
    earlier = [turn for dialogue in dialogues for turn in dialogue["turns"][:4]]
    rewrite(asked[0])
    print("| Earlier turns | Median ms | Most ms |\n|---|---|---|")
    for length in (10, 200):
        times = []
        for turns in asked:
            start = time.perf_counter()
            rewrite(earlier[: length - 4] + turns)
            times.append(1000 * (time.perf_counter() - start))
        print(f"| {length} | {median(times):.0f} | {max(times):.0f} |")


PARTS = {"cast": cast, "search": search, "chats": chats, "speed": speed}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, required=True, metavar="DIR")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--min-confidence", type=float)
    options = parser.parse_args()
    given = {} if options.min_confidence is None else {"min_confidence": options.min_confidence}

    def rewrite(turns: Sequence[dict]) -> aforesaid.RewrittenTurn:
        return aforesaid.standalone([(turn["speaker"], turn["text"]) for turn in turns], **given)

    for part in options.parts:
        PARTS[part](options.data / "rewrites", rewrite)


if __name__ == "__main__":
    main()
