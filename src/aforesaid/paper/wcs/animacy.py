"""Footnote 7: a classifier of animacy, trained on the corpus's entity types."""

from typing import Any

from torch import Tensor, nn

from aforesaid.core.resolution import ENTITY_TYPES, EntityType
from aforesaid.corpora.vocabulary import ENTITY_TYPE_OF

CLASSES = (*ENTITY_TYPES, "animal")
_ANIMATE = [CLASSES.index("person"), CLASSES.index("animal")]
_INANIMATE = [CLASSES.index(name) for name in ("place", "time", "object", "abstract")]  # an organisation may be either
_SURE = 0.9


class AnimacyClassifier(nn.Module):
    """Logistic regression over the entity types, so that it also gives each entity its type."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.linear = nn.Linear(width, len(CLASSES))

    def forward(self, inputs: Tensor) -> Tensor:
        logits: Tensor = self.linear(inputs)
        return logits

    def animate(self, inputs: Tensor) -> list[bool | None]:
        """None where the classifier is unsure, for a wrong answer would forbid the right cluster."""
        probabilities = self(inputs).softmax(dim=1)
        yes, no = (probabilities[:, classes].sum(dim=1).tolist() for classes in (_ANIMATE, _INANIMATE))
        return [True if a > _SURE else False if b > _SURE else None for a, b in zip(yes, no, strict=True)]

    def types(self, inputs: Tensor) -> list[EntityType]:
        return [ENTITY_TYPE_OF[CLASSES[index]] for index in self(inputs).argmax(dim=1).tolist()]

    def accuracy(self, inputs: Tensor, classes: Tensor) -> float:
        """The percentage of mentions that fall on the right side of animate or not."""
        said = self(inputs).softmax(dim=1)[:, _ANIMATE].sum(dim=1) > 0.5
        return 100 * float((said == (classes[:, None] == classes.new_tensor(_ANIMATE)).any(dim=1)).float().mean())


def class_of(corpus_type: Any) -> int | None:
    """The class for one of a corpus's entity types."""
    name = "animal" if corpus_type in ("animate", "animal") else ENTITY_TYPE_OF.get(corpus_type)
    return None if name is None else CLASSES.index(name)
