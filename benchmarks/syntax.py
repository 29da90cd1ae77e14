"""How right are the word classes, heads and numbers that the rewriter is given? GUM's dev mentions are the key.

python benchmarks/syntax.py --data DIR [--model accurate]
"""

import argparse
from collections import Counter
from pathlib import Path

from pronouns import RECIPES, cell

import aforesaid
from aforesaid.core.syntax import SYNTAX
from aforesaid.joint.outputs import TAGS
from aforesaid.scoring.evaluation import blind
from aforesaid.training.data.documents import Wording, to_document
from aforesaid.training.data.sources import read_source
from aforesaid.training.recipe import Source


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, required=True, metavar="DIR")
    parser.add_argument("--model", help="accurate, fast or a model folder")
    options = parser.parse_args()

    resolver, source = aforesaid.load(model=options.model), Source(corpus="gum/dev/spoken", scheme="gum")
    classes, heads, numbers = Counter(), Counter(), Counter()
    for key in read_source(source, options.data, RECIPES):
        document, wording = to_document(key, source), Wording(key.dialogue)
        gold = {(phrase.start, phrase.end): phrase for phrase in document.phrases}
        for mention in resolver.resolve(blind(key), mentions=[each.span for each in key.mentions]).mentions:
            phrase, syntax = gold[wording.covered(mention.span)], mention.annotation[SYNTAX]
            places = {word.start: wording.covered(aforesaid.Span(mention.turn, *word))[0] for word in syntax.words}
            for at, tag in zip(places.values(), syntax.tags, strict=True):
                if phrase.start <= at <= phrase.end:
                    classes[tag == TAGS[document.tags[at]]] += 1
            if phrase.head is not None and phrase.end > phrase.start:
                heads[places.get(syntax.head) == phrase.head] += 1
            if phrase.plural is not None:
                numbers[syntax.plural == phrase.plural] += 1
    print("| Model | Classes of the words in mentions | Heads of longer mentions | Number |\n|---|---|---|---|")
    print(f"| {resolver.name} | {cell(classes)} | {cell(heads)} | {cell(numbers)} |")


if __name__ == "__main__":
    main()
