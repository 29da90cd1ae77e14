"""What the three resolvers share: the Resolver protocol, and their weights."""

import threading
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

import torch
from torch import Tensor, nn

from aforesaid.core.assembly import assemble
from aforesaid.core.dialogue import Dialogue, Span
from aforesaid.core.resolution import Deixis, Entity, EntityType, Mention, Resolution
from aforesaid.english.pronouns import FEMININE, FIRST_PLURAL, FIRST_SINGULAR, MASCULINE, SECOND
from aforesaid.paper.document import Document, in_text_order
from aforesaid.paper.recipe import Recipe
from aforesaid.paper.resources.cache import Cache

_PERSONAL = FIRST_SINGULAR | FIRST_PLURAL | SECOND | MASCULINE | FEMININE


class System(ABC):
    """A recipe's resources and its network, untrained until weights are loaded or fitted."""

    recipe_type: ClassVar[type[Recipe]]
    network: nn.Module
    fingerprint = ""  # of the folder that it was loaded from

    def __init__(self, recipe: Any, cache: Cache) -> None:
        self.recipe = recipe
        self.cache = cache
        self._lock = threading.Lock()  # spaCy's pipelines and the tokenizers keep state, so calls take turns

    @property
    def name(self) -> str:
        return f"{self.recipe.system}/{self.recipe.name}"

    def resolve(self, dialogue: Dialogue, *, mentions: Sequence[Span] | None = None) -> Resolution:
        document = Document(dialogue)
        given = None if mentions is None else sorted({Span(*span) for span in mentions}, key=in_text_order)
        if given == [] or not (document.utterances or given):
            return Resolution(dialogue, self.name)
        with self._lock, torch.no_grad():
            self.network.eval()
            return self._resolve(document, given)

    @abstractmethod
    def _resolve(self, document: Document, given: list[Span] | None) -> Resolution:
        """`given` is in text order, and neither it nor the document is empty."""

    def weights(self) -> dict[str, Tensor]:
        """What training changes. Frozen parts of pretrained models are loaded by name instead."""
        frozen = {
            name for name, each in self.network.named_parameters(remove_duplicate=False) if not each.requires_grad
        }
        return {name: tensor for name, tensor in self.network.state_dict().items() if name not in frozen}

    def _resolution(
        self,
        document: Document,
        mentions: Sequence[Mention],
        *,
        types: Mapping[int, EntityType | None] | None = None,
        deixis: Iterable[Deixis] = (),
    ) -> Resolution:
        """Describe each chain: the participant who says "I" in it, and the commonest of its mentions' `types`."""
        chains: dict[int, list[Mention]] = {}
        for mention in mentions:
            if mention.entity is not None:
                chains.setdefault(mention.entity, []).append(mention)
        turns = document.dialogue.turns
        entities = []
        for id, chain in chains.items():
            speakers = [turns[each.turn].speaker for each in chain if each.text.lower() in FIRST_SINGULAR]
            votes = ["person" if each.text.lower() in _PERSONAL else (types or {}).get(each.id) for each in chain]
            entities.append(Entity(id, "", _commonest(votes), _commonest(speakers)))
        return assemble(document.dialogue, mentions, entities=entities, deixis=deixis, model=self.name)


def _commonest(values: Iterable[Any]) -> Any:
    counts = Counter(value for value in values if value is not None)
    return max(counts, key=counts.__getitem__, default=None)
