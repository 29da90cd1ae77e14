"""Choosing a phrase and a site, on scripted scores."""

import numpy as np
import pytest

from aforesaid.completion.choosing import Chooser, best_site
from aforesaid.completion.content import stems_of
from aforesaid.completion.excerpt import excerpt_of
from aforesaid.completion.hints import AFTER, INSTEAD, phrases_of, sites_of
from aforesaid.completion.settings import Trust
from aforesaid.core.dialogue import Turn


@pytest.fixture(scope="module")
def excerpt(pipeline):
    history = [Turn("user", "Compare the Orion router with a modem.")]
    return excerpt_of(history, Turn("user", "What about prices?"), pipeline.resolver.subwords)


def scripted(excerpt, trust):
    """Every word has even odds, and two wordings of the router together outweigh the modem."""
    phrases, shares = phrases_of(excerpt), {"Orion router": 0.3, "router": 0.2, "modem": 0.4}
    texts = [excerpt.text_of(*each) for each in phrases]
    chooser = Chooser(excerpt, stems_of(excerpt, phrases), np.zeros(len(excerpt.keys)), trust)
    return chooser, texts, np.array([shares.get(text, 0.0) for text in texts])


def test_wordings_of_one_thing_vote_together(excerpt):
    chooser, texts, probabilities = scripted(excerpt, Trust())
    pick = chooser.likeliest(probabilities)
    assert (texts[pick.phrase], pick.confidence) == ("Orion router", pytest.approx(0.5))
    chances = chooser.chances([probabilities])
    assert chances["router"] > chances["modem"] > chances["orion"] > chances["compare"]


def test_the_fitted_line_moves_a_confidence(excerpt):
    chooser, _, probabilities = scripted(excerpt, Trust(bias=np.log(3)))
    assert chooser.likeliest(probabilities).confidence == pytest.approx(0.75)


@pytest.mark.parametrize(("share", "side"), [(0.45, AFTER), (0.6, INSTEAD)])
def test_a_content_word_gives_way_only_if_that_is_likelier_than_not(excerpt, share, side):
    sites, prices = sites_of(excerpt), excerpt.keys.index("prices")
    shares = {(prices, prices, INSTEAD): share, (prices, prices, AFTER): 0.3}
    shares[prices - 1, prices - 1, AFTER] = 0.7 - share
    scores = np.log([shares.get(tuple(site), 1e-9) for site in sites.tolist()])
    assert sites[best_site(excerpt, sites, scores)].tolist() == [prices, prices, side]
