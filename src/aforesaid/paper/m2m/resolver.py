"""M2M from end to end: the tagger, the three pair models and the closure."""

from collections.abc import Sequence

import torch
from spacy.tokens import Doc
from torch import Tensor, nn

from aforesaid.core.dialogue import Span
from aforesaid.core.resolution import Mention, Resolution
from aforesaid.paper import embeddings
from aforesaid.paper.document import Document, WordRange, respelled
from aforesaid.paper.m2m.clustering import best_candidates, transitive_closure
from aforesaid.paper.m2m.mention_detection import detect_mentions
from aforesaid.paper.m2m.network import PairModel
from aforesaid.paper.m2m.pairs import FEATURES, Pairs, model_for, pairs_for
from aforesaid.paper.m2m.recipe import FITTED, M2mRecipe
from aforesaid.paper.m2m.subwords import SubwordVectors
from aforesaid.paper.m2m.tagger import BiLstmCrf
from aforesaid.paper.noun_phrases import head_of
from aforesaid.paper.resources.cache import Cache
from aforesaid.paper.resources.encoder import Encoder
from aforesaid.paper.resources.parser import Parser
from aforesaid.paper.resources.vectors import open_vectors
from aforesaid.paper.system import System


class M2m(System):
    """Finds identity. It takes every mention to refer."""

    recipe_type = M2mRecipe
    recipe: M2mRecipe

    def __init__(self, recipe: M2mRecipe, cache: Cache) -> None:
        super().__init__(recipe, cache)
        resources = recipe.resources
        self.parser = Parser(resources.parser, cache)
        self.glove = open_vectors(resources.glove, cache)
        self.fasttext = SubwordVectors() if resources.fasttext == FITTED else open_vectors(resources.fasttext, cache)
        self.bert = Encoder(resources.bert, cache, layer=resources.bert_layer)
        self.elmo = Encoder(resources.elmo, cache)
        widths = self._widths()
        self.tagger = BiLstmCrf(widths["elmo_head"], recipe.tagger.hidden)
        self.models = {name: PairModel(features, widths, recipe.model.hidden) for name, features in FEATURES.items()}
        fitted = {"subwords": self.fasttext} if isinstance(self.fasttext, SubwordVectors) else {}
        self.network = nn.ModuleDict({"tagger": self.tagger, **self.models, **fitted})

    def _widths(self) -> dict[str, int]:
        glove, bert = self.glove.lookup(["the"]).shape[1], self.bert.words([("the",)])[0].shape[1]
        return {
            "bert_head": bert,
            "bert_span": bert,
            "elmo_head": self.elmo.words([("the",)])[0].shape[1],
            "glove_head": glove,
            "fasttext_head": self.fasttext.lookup(["the"]).shape[1],
            "speaker": glove + embeddings.SPEAKERS + 1,
        }

    def _resolve(self, document: Document, given: list[Span] | None) -> Resolution:
        parses = self.parser.parse(document.sentences)
        phrases = [document.phrase(span) for span in given] if given else detect_mentions(self.tags(document), parses)
        if not phrases:
            return self._resolution(document, [])
        vectors, pairs_by_model = self.pairs(document, parses, phrases)
        antecedents, confidences = {}, {}
        for name, pairs in pairs_by_model.items():
            model = self.models[name]
            probabilities = model(vectors, pairs)
            scores, columns = best_candidates(probabilities, float(model.discount))
            for row, mention in enumerate(pairs.mentions.tolist()):
                probability = float(probabilities[row, columns[row]])
                if scores[row] >= model.threshold:
                    antecedents[mention] = int(pairs.candidates[row, columns[row]])
                confidences[mention] = round(probability if mention in antecedents else 1 - probability, 4)
        spans = given or [document.span(phrase) for phrase in phrases]
        entities = transitive_closure(len(spans), antecedents)
        mentions = [
            Mention(id, *span, document.text(span), entity=entities[id], confidence=confidences.get(id, 1.0))
            for id, span in enumerate(spans)
        ]
        return self._resolution(document, mentions)

    @torch.no_grad()
    def tags(self, document: Document) -> list[list[int]]:
        return self.tagger.tag(self.elmo.words(document.sentences), self.recipe.tagger.longest_sentence)

    def pairs(
        self, document: Document, parses: Sequence[Doc], phrases: Sequence[WordRange]
    ) -> tuple[dict[str, Tensor], dict[str, Pairs]]:
        """The phrases' features, and the pairs of each model that has any."""
        places = [head_of(parses[phrase.utterance], phrase).i for phrase in phrases]
        heads = [WordRange(phrase.utterance, at, at + 1) for phrase, at in zip(phrases, places, strict=True)]
        words = [[document.words(head)[0].lower()] for head in heads]
        labels = [respelled((document.utterances[each.utterance].speaker or "").split() or ["_"]) for each in phrases]
        bert = self.bert.words(document.sentences)
        speakers = [embeddings.static(self.glove, labels), embeddings.speaker_order(document, phrases)]
        vectors = {
            "bert_head": embeddings.contextual(bert, heads),
            "bert_span": embeddings.contextual(bert, phrases),
            "elmo_head": embeddings.contextual(self.elmo.words(document.sentences), heads),
            "glove_head": embeddings.static(self.glove, words),
            "fasttext_head": embeddings.static(self.fasttext, words),
            "speaker": nn.functional.normalize(torch.cat(speakers, dim=1), dim=1),
        }
        models = [model_for(document.words(phrase)) for phrase in phrases]
        found = {name: pairs_for(name, models, phrases, vectors, self.recipe.model) for name in FEATURES}
        return vectors, {name: pairs for name, pairs in found.items() if pairs is not None}
