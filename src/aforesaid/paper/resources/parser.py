"""spaCy's tags, lemmas and dependencies, over our own words and sentences."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc

from aforesaid.english.function_words import HESITATIONS
from aforesaid.paper.resources.cache import Array, Cache
from aforesaid.paper.resources.pretrained import spacy_version

Words = tuple[str, ...]
_BLOCK_WORDS = 80  # fits one window of en_core_web_trf, so nothing is encoded twice


class Parser:
    """Parses a few sentences at a time, with fillers and stutters hidden: models of written text trip on them."""

    def __init__(self, name: str, cache: Cache, *, hide_disfluencies: bool = True) -> None:
        self.name = name
        self._source = f"parse {name} {spacy_version(name)}"
        self._cache = cache
        self._hide_disfluencies = hide_disfluencies
        self._vocabulary = spacy.blank("en").vocab

    @cached_property
    def _pipeline(self) -> Language:
        return spacy.load(self.name, exclude=["ner"])

    def parse(self, sentences: Sequence[Words]) -> list[Doc]:
        """One Doc for each sentence, with a token for each word."""
        shown = [fluent(words) if self._hide_disfluencies else list(range(len(words))) for words in sentences]
        blocks = list(_blocks([tuple(words[at] for at in kept) for words, kept in zip(sentences, shown, strict=True)]))
        rows = (row for table in self._cache.through(self._source, blocks, self._tables) for row in table.tolist())
        return [self._doc(words, {at: next(rows) for at in kept}) for words, kept in zip(sentences, shown, strict=True)]

    def _tables(self, blocks: list[tuple[Words, ...]]) -> list[Array]:
        """For each block a row a word: the offset of its head, relation, class, tag, lemma and morphology."""
        docs = [
            Doc(
                self._pipeline.vocab,
                words=[word for words in block for word in words],
                sent_starts=[at == 0 for words in block for at in range(len(words))],
            )
            for block in blocks
        ]
        by_length = sorted(range(len(docs)), key=lambda at: len(docs[at]))  # so that little is padded
        parsed = dict(zip(by_length, self._pipeline.pipe((docs[at] for at in by_length), batch_size=4), strict=True))
        return [
            np.array([[str(t.head.i - t.i), t.dep_, t.pos_, t.tag_, t.lemma_, str(t.morph)] for t in parsed[at]])
            for at in range(len(docs))
        ]

    def _doc(self, words: Words, rows: dict[int, list[str]]) -> Doc:
        """Put the hidden words back, as interjections that hang from the root."""
        kept = list(rows)
        targets = (index + int(rows[at][0]) for index, at in enumerate(kept))
        heads = {at: kept[to] if 0 <= to < len(kept) else at for at, to in zip(kept, targets, strict=True)}
        root = next(at for at in kept if heads[at] == at)
        filled = [rows.get(at) or ["", "intj", "INTJ", "UH", word, ""] for at, word in enumerate(words)]
        _, deps, pos, tags, lemmas, morphs = map(list, zip(*filled, strict=True))
        return Doc(
            self._vocabulary,
            words=list(words),
            heads=[heads.get(at, root) for at in range(len(words))],
            deps=deps,
            pos=pos,
            tags=tags,
            lemmas=lemmas,
            morphs=morphs,
        )


def fluent(words: Words) -> list[int]:
    """The positions of the words that are neither fillers nor about to be repeated; all, if that leaves none."""
    lower = [word.lower() for word in words]
    spoken = [at for at, word in enumerate(lower) if word not in HESITATIONS]
    kept = [at for at, after in zip(spoken, [*spoken[1:], -1], strict=False) if after < 0 or lower[at] != lower[after]]
    return kept or list(range(len(words)))


def _blocks(sentences: Sequence[Words]) -> Iterator[tuple[Words, ...]]:
    block: list[Words] = []
    for words in sentences:
        if block and sum(map(len, block)) + len(words) > _BLOCK_WORDS:
            yield tuple(block)
            block = []
        block.append(words)
    if block:
        yield tuple(block)
