"""Where each prediction stands in the network's outputs."""

from aforesaid.core.resolution import ENTITY_TYPES, KINDS

# The columns of a mention's traits.
KIND = slice(0, len(KINDS))
TYPE = slice(KIND.stop, KIND.stop + len(ENTITY_TYPES))
AGREEMENT = slice(TYPE.stop, TYPE.stop + 4)  # whether he, she, it or they could stand for it
LISTENER = AGREEMENT.stop  # it is a participant other than the speaker
NO_ANTECEDENT = LISTENER + 1  # this and the next three are the "none" choice of a ranking
NO_PHRASE = LISTENER + 2
NO_ANCHOR = LISTENER + 3
NO_DEIXIS = LISTENER + 4
TRAITS = LISTENER + 5

# The scores of a mention with an earlier mention. PHRASE ranks a pronoun's antecedents that are not pronouns.
ANTECEDENT, PHRASE, ANCHOR, MEMBER = range(4)

# The scores of a mention with an utterance: its antecedent ends there, and goes on into the utterance before.
LAST_UTTERANCE, REACHES_BACK = range(2)

# Corpora disagree on what a mention is, so each convention has its own last layer. Results follow the first.
SCHEMES = ("codicrac", "gum")

# A word's class, as the Penn Treebank tags it. The first stands for all the rest.
TAGS = tuple(
    """X CC CD DT EX IN JJ JJR JJS MD NN NNS NNP NNPS PDT POS PRP PRP$ RB RBR RBS RP TO UH VB VBD VBG VBN VBP VBZ
    WDT WP WP$ WRB""".split()  # noqa: SIM905
)
