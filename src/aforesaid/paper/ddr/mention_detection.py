"""Section 2.4.2: rules that find the anaphors, and the candidates for their antecedents."""

from collections.abc import Collection, Iterator, Sequence

from spacy.tokens import Doc, Token

from aforesaid.paper.document import WordRange, in_text_order

Candidate = tuple[WordRange, ...]  # several make a split antecedent

_ARGUMENTS = frozenset({"dobj", "pobj", "nsubj", "attr"})
_CLAUSES = frozenset({"relcl", "conj", "ccomp", "advcl"})
_VERBAL = frozenset({"VERB", "AUX"})
_DETERMINER_TAGS = frozenset({"DT", "WDT", "PDT"})


def detect_anaphors(parses: Sequence[Doc], words: Collection[str]) -> list[WordRange]:
    """The subtrees of determiners that stand as arguments: of `words`, or of all if none is named.

    The fine tag is tested, because today's spaCy gives a bare "that" the class PRON, where the paper's gave DET.
    """
    found = {
        _subtree(index, token)
        for index, doc in enumerate(parses)
        for token in doc
        if token.dep_ in _ARGUMENTS
        and (token.tag_ == "DT" and token.lower_ in words if words else token.tag_ in _DETERMINER_TAGS)
    }
    return sorted(found, key=in_text_order)


def candidates_for(anaphor: WordRange, parses: Sequence[Doc], utterances: int) -> list[Candidate]:
    """Clauses before the anaphor in its own utterance, the utterances before that, and their unbroken sequences.

    Of nested candidates the longest stays, so an earlier utterance always wins over its own clauses.
    """
    earlier = [
        WordRange(at, 0, len(parses[at])) for at in range(max(0, anaphor.utterance - utterances), anaphor.utterance)
    ]
    sequences = [tuple(earlier[a:b]) for a in range(len(earlier)) for b in range(a + 1, len(earlier) + 1)]
    clauses: list[WordRange] = []
    for clause in sorted(_clauses_before(anaphor, parses[anaphor.utterance]), key=lambda each: each.start - each.end):
        if not any(clause.start < other.end and other.start < clause.end for other in clauses):
            clauses.append(clause)
    return [*sequences, *((clause,) for clause in sorted(clauses))]


def is_verbal(candidate: Candidate, parses: Sequence[Doc]) -> bool:
    return all(parses[utterance][start:end].root.pos_ in _VERBAL for utterance, start, end in candidate)


def _clauses_before(anaphor: WordRange, doc: Doc) -> Iterator[WordRange]:
    root = doc[:].root
    for verb in root.children:
        if verb.pos_ in _VERBAL and verb.dep_ in _CLAUSES:
            clause = _subtree(anaphor.utterance, verb)
            if clause.end <= anaphor.start:
                yield clause
            elif clause.contains(anaphor) and root.i < clause.start and verb.dep_ != "ccomp":
                yield WordRange(anaphor.utterance, 0, clause.start)  # the main clause: "*He left and* that hurt"


def _subtree(utterance: int, token: Token) -> WordRange:
    return WordRange(utterance, token.left_edge.i, token.right_edge.i + 1)
