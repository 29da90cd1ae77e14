"""M2M's tags, pairs, distances and clustering."""

import numpy as np
import pytest
import torch
from scipy.spatial import distance

from aforesaid.paper.document import WordRange
from aforesaid.paper.m2m.clustering import best_candidates, transitive_closure
from aforesaid.paper.m2m.distances import distance_vector
from aforesaid.paper.m2m.mention_detection import detect_mentions
from aforesaid.paper.m2m.pairs import FEATURES, model_for, pairs_for
from aforesaid.paper.m2m.recipe import Model
from aforesaid.paper.m2m.subwords import SubwordVectors, fit_table
from aforesaid.paper.m2m.tagger import TAGS, BiLstmCrf, ranges_of, tags_of


def tags(letters):
    return [TAGS.index(letter) for letter in letters]


def test_only_the_widest_spans_are_tagged():
    assert tags_of([(0, 1), (0, 3), (2, 3), (3, 4)], 5) == tags("BIIBO")
    assert ranges_of(tags("BIIBOII")) == [(0, 3), (3, 4), (5, 7)]


def test_a_long_sentence_is_tagged_in_pieces():
    torch.manual_seed(0)
    tagger, long = BiLstmCrf(4, 3).eval(), torch.randn(7, 4).numpy()
    whole, first, second = tagger.tag([long, long[:5], long[5:]], longest=5)
    assert len(whole) == 7
    assert whole == first + second


def test_chunks_are_added_only_inside_tagged_spans(parse):
    doc = parse(
        "I/PRON/PRP/nsubj/1 lost/VERB/VBD/ROOT/1 the/DET/DT/det/3 key/NOUN/NN/dobj/1 to/ADP/IN/prep/3 "
        "my/PRON/PRP$/poss/6 shed/NOUN/NN/pobj/4"
    )
    found = detect_mentions([tags("OOBIIII")], [doc])
    assert [doc[start:end].text for _, start, end in found] == ["the key to my shed", "my shed", "my"]


def test_the_seven_distances_are_scipys():
    a, b = np.random.default_rng(0).normal(size=(2, 16))
    expected = [
        distance.cosine(a, b),
        distance.euclidean(a, b),
        distance.cityblock(a, b) / 4,
        distance.chebyshev(a, b),
        distance.braycurtis(a, b),
        distance.canberra(a, b) / 16,
        distance.correlation(a, b),
    ]
    assert distance_vector(torch.tensor(a)[None], torch.tensor(b)[None])[0].tolist() == pytest.approx(expected)
    assert distance_vector(torch.zeros(1, 4), torch.zeros(1, 4)).isfinite().all()


def test_each_model_has_its_mentions_and_candidates():
    texts = ["I", "his dog", "his", "You", "there", "the dog"]
    phrases = [
        WordRange(0, 0, 1),
        WordRange(0, 2, 4),
        WordRange(0, 2, 3),
        WordRange(1, 0, 1),
        WordRange(1, 2, 3),
        WordRange(2, 0, 2),
    ]
    models = [model_for(text.split()) for text in texts]
    assert models == ["self", "noun", "pronoun", "self", "pronoun", "noun"]
    vectors = {name: torch.eye(6) for names in FEATURES.values() for name in names}
    found = {}
    for model in FEATURES:
        pairs = pairs_for(model, models, phrases, vectors, Model(self_window=2, pronoun_window=2, noun_window=2))
        found[model] = dict(zip(pairs.mentions.tolist(), pairs.candidates.tolist(), strict=True))
    assert found == {"self": {3: [0, -1]}, "pronoun": {4: [2, 1]}, "noun": {5: [1, -1]}}


def test_the_discount_prefers_near_candidates():
    probabilities = torch.tensor([[0.6, 0.7]])
    assert [int(best_candidates(probabilities, discount)[1]) for discount in (1.0, 0.8)] == [1, 0]


def test_pairs_with_a_common_mention_are_one_cluster():
    assert transitive_closure(5, {2: 0, 3: 2, 4: 0}) == [0, 1, 0, 0, 0]


def test_an_unseen_word_lies_near_the_word_that_it_resembles():
    generator = np.random.default_rng(0)
    words = ["".join(letters) for letters in generator.choice(list("abcdefghijklmnop"), (90, 8))]
    vectors = SubwordVectors()
    vectors.table.copy_(torch.from_numpy(fit_table([generator.choice(words, 2000).tolist()])))
    assert distance.cdist(vectors.lookup([words[5] + "s"]), vectors.lookup(words), "cosine").argmin() == 5
