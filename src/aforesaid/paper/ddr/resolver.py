"""DDR from end to end: anaphors and candidates by rule, the scorer, and the heuristics."""

from collections.abc import Sequence

import torch
from spacy.tokens import Doc

from aforesaid.core.dialogue import Span
from aforesaid.core.errors import InputError
from aforesaid.core.resolution import Deixis, Mention, Resolution, Segment
from aforesaid.paper.ddr.heuristics import Scored, choose
from aforesaid.paper.ddr.mention_detection import candidates_for, detect_anaphors, is_verbal
from aforesaid.paper.ddr.recipe import DdrRecipe, Decoding
from aforesaid.paper.ddr.scorer import Scorer
from aforesaid.paper.ddr.triplets import anchor_of, substituted
from aforesaid.paper.document import Document, WordRange
from aforesaid.paper.resources.cache import Cache
from aforesaid.paper.resources.encoder import Encoder
from aforesaid.paper.resources.parser import Parser
from aforesaid.paper.resources.pretrained import from_hub
from aforesaid.paper.system import System


class Ddr(System):
    """Finds discourse deixis only. Its mentions are the anaphors, or the given ones, each an entity of its own."""

    recipe_type = DdrRecipe
    recipe: DdrRecipe
    network: Scorer

    def __init__(self, recipe: DdrRecipe, cache: Cache) -> None:
        super().__init__(recipe, cache)
        self.parser = Parser(recipe.resources.parser, cache)
        bert = from_hub("AutoModel", recipe.resources.bert)
        if bert.config.model_type != "bert":
            raise InputError(f"{recipe.resources.bert} is a {bert.config.model_type}; DDR's recipe must name a BERT")
        self.lower_layers = Encoder(recipe.resources.bert, cache, layer=bert.config.num_hidden_layers - 1)
        self.network = Scorer(bert, recipe.model)

    def _resolve(self, document: Document, given: list[Span] | None) -> Resolution:
        return self.decode(document, self.rank(document, given), self.recipe.decoding, given)

    @torch.no_grad()
    def rank(self, document: Document, given: list[Span] | None = None) -> dict[WordRange, Sequence[Scored]]:
        """The scored candidates of each anaphor."""
        rules = self.recipe.decoding
        parses: list[Doc] = self.parser.parse(document.sentences)
        anaphors = detect_anaphors(parses, rules.anaphors)
        if given is not None:
            allowed = {document.phrase(span) for span in given}
            anaphors = [anaphor for anaphor in anaphors if anaphor in allowed]
        options = {each: found for each in anaphors if (found := candidates_for(each, parses, rules.utterances))}
        texts = [
            text
            for anaphor, candidates in options.items()
            for text in (anchor_of(document, anaphor), *(substituted(document, anaphor, each) for each in candidates))
        ]
        states = iter(self.lower_layers.subwords(texts))
        rankings: dict[WordRange, Sequence[Scored]] = {}
        for anaphor, candidates in options.items():
            distances = self.network.distances(next(states), [next(states) for _ in candidates])
            rankings[anaphor] = [
                Scored(
                    tuple(document.whole(part.utterance) if rules.whole_sentences else part for part in candidate),
                    is_verbal(candidate, parses),
                    probability,
                )
                for candidate, probability in zip(candidates, (-distances).softmax(dim=0).tolist(), strict=True)
            ]
        return rankings

    def decode(
        self,
        document: Document,
        rankings: dict[WordRange, Sequence[Scored]],
        rules: Decoding,
        given: list[Span] | None = None,
    ) -> Resolution:
        chosen = choose(rankings, rules)
        spans = given or [document.span(anaphor) for anaphor in chosen]
        mentions = [Mention(id, *span, document.text(span), entity=id) for id, span in enumerate(spans)]
        deixis = []
        for mention in mentions:
            if link := chosen.get(document.phrase(mention.span)):
                parts = (document.span(part) for part in link.antecedent)
                segments = tuple(Segment(*span, document.text(span)) for span in parts)
                deixis.append(Deixis(mention.id, segments, round(link.probability, 4)))
        return self._resolution(document, mentions, types={link.mention: "abstract" for link in deixis}, deixis=deixis)
