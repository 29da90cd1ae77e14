"""The small words that may join a copied phrase to a turn. They are all that a completion can say of its own.

They are fixed, and so is their order.
"""

_PREPOSITIONS = ("of", "for", "in", "on", "about", "to", "with", "at", "from", "by", "as", "after", "during")
LEADS = ("", *_PREPOSITIONS, "and", "or", "than", "besides", "between", ",")
ARTICLES = ("", "the", "a", "my")
ENDINGS = ("", "'s", " of", " for", " in", " on", " with")  # a preposition only where the phrase goes before a word
JOINS = (LEADS, ARTICLES, ENDINGS)
