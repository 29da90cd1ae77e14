"""WCS from end to end: mentions, their features, the referring classifier and the workspace."""

from collections.abc import Iterator, Sequence

from spacy.tokens import Token

from aforesaid.core.dialogue import Span
from aforesaid.core.resolution import Kind, Mention, Resolution
from aforesaid.paper.document import Document
from aforesaid.paper.resources.cache import Cache
from aforesaid.paper.resources.parser import Parser
from aforesaid.paper.system import System
from aforesaid.paper.wcs.clustering import Clustering
from aforesaid.paper.wcs.features import FeatureExtractor, Features
from aforesaid.paper.wcs.mention_detection import detect_mentions
from aforesaid.paper.wcs.network import DETECTED, GIVEN, WcsNetwork
from aforesaid.paper.wcs.post_processing import is_third_person_pronoun, likeliest_cluster
from aforesaid.paper.wcs.recipe import WcsRecipe


class Wcs(System):
    """Finds identity, and phrases that do not refer."""

    recipe_type = WcsRecipe
    recipe: WcsRecipe
    network: WcsNetwork

    def __init__(self, recipe: WcsRecipe, cache: Cache) -> None:
        super().__init__(recipe, cache)
        self.parser = Parser(recipe.resources.parser, cache)
        self.extractor = FeatureExtractor(recipe, cache)
        self.network = WcsNetwork(self.extractor.widths(), recipe.model)

    def _resolve(self, document: Document, given: list[Span] | None) -> Resolution:
        parses = self.parser.parse(document.sentences)
        phrases = [document.phrase(span) for span in given] if given else detect_mentions(document, parses)
        if not phrases:
            return self._resolution(document, [])
        spans = given or [document.span(phrase) for phrase in phrases]
        features = self.extractor.extract(document, parses, phrases)
        probabilities = self.network.referring(features.referring).sigmoid().tolist()
        threshold, output = self.recipe.decoding.referring_threshold, GIVEN if given else DETECTED
        referring = [id for id, each in enumerate(probabilities) if each[output] >= threshold]
        placed = dict(zip(referring, self._cluster(document, features, referring), strict=True))
        mentions = []
        for id, span in enumerate(spans):
            if id in placed:
                entity, confidence = placed[id]
                mentions.append(Mention(id, *span, document.text(span), "referring", entity, round(confidence, 4)))
            elif probabilities[id][GIVEN] < threshold:  # the others are no phrases at all
                kind, confidence = _kind_of(features.heads[id]), 1 - probabilities[id][GIVEN]
                mentions.append(Mention(id, *span, document.text(span), kind, None, round(confidence, 4)))
        return self._resolution(document, mentions, types=dict(enumerate(self.network.animacy.types(features.animacy))))

    def _cluster(self, document: Document, features: Features, mentions: Sequence[int]) -> Iterator[tuple[int, float]]:
        """For each mention, the first member of its cluster and the network's probability of that cluster."""
        clustering = Clustering(self.network, features, self.recipe.model)
        attach = self.recipe.decoding.attach_pronouns
        for mention in mentions:
            clusters, log_probabilities = clustering.options(mention)
            slot = int(log_probabilities.argmax())
            if slot == 0 and clusters and attach and is_third_person_pronoun(features, mention):
                members = [clustering.latest(cluster) for cluster in clusters]
                slot = 1 + likeliest_cluster(self.extractor.masked_lm, document, features, mention, members)
            cluster = clustering.workspace.add(mention, clusters[slot - 1] if slot else None)
            yield cluster.members[0], float(log_probabilities[slot].exp())


def _kind_of(head: Token) -> Kind:
    """The classifier only says that a phrase does not refer. The parse tells the two plainest kinds."""
    if head.lower_ in {"it", "there"}:
        return "expletive"
    return "predicate" if head.dep_ == "attr" else "other"
