"""What the network is told of each word."""

import numpy as np

from aforesaid.completion.excerpt import excerpt_of
from aforesaid.completion.traits import TRAIT_VALUES, TRAITS, _echoes, traits_of
from aforesaid.core.dialogue import Turn

HISTORY = [Turn("assistant", "- Pando is in Utah.\n- Tjikko is a spruce. It grows in Sweden.")]


def test_a_line_that_echoes_the_turn_is_marked_whole(pipeline):
    excerpt = excerpt_of(HISTORY, Turn("user", "How old is the Swedish one?"), pipeline.resolver.subwords)
    is_echo, in_sentence, in_line, *_ = (dict(zip(excerpt.keys, each, strict=True)) for each in _echoes(excerpt))
    assert [word for word, each in is_echo.items() if each] == ["sweden"]
    assert in_sentence["grows"] > in_sentence["tjikko"] == 0
    assert in_line["tjikko"] > in_line["pando"] == 0


def test_a_turn_with_no_content_word_has_traits_in_range(pipeline):
    excerpt = excerpt_of(HISTORY, Turn("user", "Why?"), pipeline.resolver.subwords)
    count = len(excerpt.keys)
    traits = traits_of(excerpt, np.random.default_rng(0).normal(size=(count, 8)), ["NN"] * count)
    assert traits.shape == (count, TRAITS)
    assert 0 <= traits.min() < traits.max() < TRAIT_VALUES
