"""Section 2.1.5: a third-person pronoun may not start a cluster, and a masked language model picks one for it."""

from collections.abc import Sequence

import numpy as np

from aforesaid.english.pronouns import THIRD
from aforesaid.paper.document import Document
from aforesaid.paper.resources.masked_lm import MaskedLanguageModel
from aforesaid.paper.wcs.features import Features
from aforesaid.paper.wcs.gaps import gap_in_sentence


def is_third_person_pronoun(features: Features, mention: int) -> bool:
    phrase = features.phrases[mention]
    return phrase.end - phrase.start == 1 and features.heads[mention].lower_ in THIRD


def likeliest_cluster(
    model: MaskedLanguageModel, document: Document, features: Features, pronoun: int, clusters: Sequence[Sequence[int]]
) -> int:
    """The cluster whose members' heads are, on average, likeliest in the pronoun's place; of equals, the first."""
    phrase = features.phrases[pronoun]
    [likelihoods] = model.likelihoods([gap_in_sentence(document, phrase.utterance, phrase.start)])
    subwords = iter(model.first_subwords([features.heads[member].text for each in clusters for member in each]))
    means = [np.exp(likelihoods[[next(subwords) for _ in each]].astype(np.float64)).mean() for each in clusters]
    return int(np.argmax(means))
