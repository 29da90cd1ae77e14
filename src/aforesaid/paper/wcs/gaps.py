"""The two questions that WCS puts to the masked language model."""

from aforesaid.paper.document import Document
from aforesaid.paper.resources.masked_lm import Gap

_SENTENCE_REACH = 20  # words on either side


def gap_in_turns(document: Document, utterance: int, word: int, *, before: int, after: int) -> Gap:
    """Section 2.1.3: a word masked in its turn and the previous one, of which only the nearest words are kept."""
    own = document.utterances[utterance]
    left, right = list(own.words[:word]), list(own.words[word + 1 :])
    for earlier in reversed(document.utterances[max(0, utterance - before) : utterance]):
        if earlier.turn >= own.turn - 1:
            left[:0] = earlier.words
    for later in document.utterances[utterance + 1 : utterance + 1 + after]:
        if later.turn == own.turn:
            right += later.words
    return Gap(" ".join(left[max(0, len(left) - before) :]), " ".join(right[:after]))


def gap_in_sentence(document: Document, utterance: int, word: int) -> Gap:
    """Section 2.1.5: a word masked in its own sentence."""
    words = document.utterances[utterance].words
    return Gap(" ".join(words[:word][-_SENTENCE_REACH:]), " ".join(words[word + 1 :][:_SENTENCE_REACH]))
