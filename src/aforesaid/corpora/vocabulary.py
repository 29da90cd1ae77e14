"""Names that the readers and writers share."""

from aforesaid.core.resolution import EntityType

# Columns 3 to 10 of CoNLL-U and CONLLUA, as keys of `Sentence.meta`. A column that is blank throughout is left out.
SYNTAX_COLUMNS = ("lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")

# The entity types of CODI-CRAC, ARRAU and GUM, as ours.
ENTITY_TYPE_OF: dict[str, EntityType] = {
    "person": "person",
    "organization": "organization",
    "place": "place",
    "space": "place",
    "time": "time",
    "object": "object",
    "concrete": "object",
    "animate": "object",
    "animal": "object",
    "plant": "object",
    "substance": "object",
    "medicine": "object",
    "abstract": "abstract",
    "event": "abstract",
    "plan": "abstract",
    "numerical": "abstract",
    "disease": "abstract",
}
