"""The loss of one step, summed over mentions: each relation is learned only from the corpora that annotate it."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from aforesaid.core.resolution import ENTITY_TYPES, KINDS
from aforesaid.joint import outputs
from aforesaid.joint.arrays import Flags, Floats
from aforesaid.joint.features import HE, ME, THEY, deixis_features, pair_features
from aforesaid.joint.network.network import FrozenNetwork, Network
from aforesaid.joint.windows import WIDEST_SPAN
from aforesaid.joint.workspace import Slot
from aforesaid.training.lessons import Lesson
from aforesaid.training.recipe import Fitting

_SPEAKER_WEIGHT = 0.2  # a rule links "I" when decoding
_RARE_WEIGHT = 2.0  # of deixis and members, which few mentions have
_MODIFIER_WEIGHT = 0.25  # against an unmarked part of a phrase, which CODI-CRAC would now and then mark
_ADVERBS = ("here", "there", "now", "then")


class StepLoss:
    """Call it once, then `backward` the sum of `parts`, then `release`."""

    def __init__(self, network: Network, fitting: Fitting) -> None:
        self.network = network
        self.fitting = fitting
        self.device = network.heads.traits.weight.device
        self.parts: dict[str, Tensor] = {}

    def __call__(self, lessons: Sequence[Lesson], words: Tensor, attention: Sequence[Tensor | None]) -> None:
        """`words` are the vectors of all the lessons' words, end to end."""
        offsets = list(accumulate((len(lesson.window.firsts) for lesson in lessons), initial=0))

        def joined(ranges: list[np.ndarray]) -> Tensor:
            return self._tensor(np.concatenate([each + at for each, at in zip(ranges, offsets, strict=False)]))

        heads = self.network.heads
        self._spans(lessons, heads.spans(words, joined([lesson.window.spans for lesson in lessons])))
        *of_mentions, utterance_keys = heads.describe(
            words, joined([lesson.spans for lesson in lessons]), joined([lesson.window.bounds for lesson in lessons])
        )
        self._traits(lessons, of_mentions[0])
        for lesson, own_words, attended, spoken, traits, queries, keys, deictic in zip(
            lessons,
            words.split([len(lesson.window.firsts) for lesson in lessons]),
            attention,
            utterance_keys.split([len(lesson.utterances) for lesson in lessons]),
            *(tensor.split([len(lesson.phrases) for lesson in lessons]) for tensor in of_mentions),
            strict=True,
        ):
            rows = zip(lesson.mentions, lesson.phrases, keys.unbind(), strict=True)
            slots = [Slot(facts, phrase.entity, key) for facts, phrase, key in rows]
            utterances = list(zip(lesson.utterances, spoken.unbind(), strict=True))
            if slots:
                self._links(lesson, slots, traits, queries, attended)
            if slots and "deixis" in lesson.document.source.layers:
                self._deixis(lesson, spoken, traits, deictic)
            if (hints := lesson.document.hints) is not None:
                start = lesson.window.utterances[0].offset
                distance = (own_words - hints[start : start + len(own_words)].to(words)).square().mean(dim=1)
                self._add("hints", self.fitting.hint_weight * distance)
            lesson.workspace.add(slots, utterances)

    def release(self, lessons: Sequence[Lesson]) -> None:
        """Cut the stored keys loose from this step's graph."""
        for workspace in {id(lesson.workspace): lesson.workspace for lesson in lessons}.values():
            for slot in workspace.slots:
                if slot.payload.requires_grad:
                    slot.payload = slot.payload.detach()
            workspace.utterances = [(facts, key.detach()) for facts, key in workspace.utterances]

    def _add(self, name: str, losses: Tensor) -> None:
        self.parts[name] = losses.sum() + self.parts.get(name, 0.0)

    def _tensor(self, values: object) -> Tensor:
        tensor = torch.as_tensor(np.asarray(values), device=self.device)
        return tensor.float() if tensor.dtype == torch.float64 else tensor

    def _binary(self, name: str, scores: Tensor, targets: Flags, weights: Floats) -> None:
        losses = functional.binary_cross_entropy_with_logits(scores, self._tensor(targets).float(), reduction="none")
        self._add(name, losses * self._tensor(weights))

    def _any_of(self, name: str, scores: Tensor, right: Flags, weights: Floats) -> None:
        """Minus the log of the probability of all the right choices together. A row with none counts nothing."""
        known = np.asarray(right.any(axis=1))
        chosen = scores.masked_fill(self._tensor(~right & known[:, None]), -1e4)
        self._add(name, (scores.logsumexp(dim=1) - chosen.logsumexp(dim=1)) * self._tensor(weights * known))

    def _rank(self, name: str, none: Tensor, scores: Tensor, allowed: Flags, right: Flags, weights: Floats) -> None:
        """The same over the allowed candidates and a "none" choice, which is right where no candidate is."""
        right = right & allowed
        choices = torch.cat([none[:, None], scores.masked_fill(self._tensor(~allowed), -1e4)], dim=1)
        self._any_of(name, choices, np.column_stack([~right.any(axis=1), right]), weights)

    def _spans(self, lessons: Sequence[Lesson], scores: Tensor) -> None:
        targets, weights, schemes = [], [], []
        for lesson in lessons:
            scheme, (starts, ends) = lesson.document.source.scheme, lesson.window.spans.T
            gold = lesson.spans[lesson.spans[:, 1] - lesson.spans[:, 0] < WIDEST_SPAN]
            marked = np.isin(starts * 1024 + ends, gold[:, 0] * 1024 + gold[:, 1])
            known = np.full(len(marked), float(scheme != "litbank"))  # which marks only six types of entity
            if scheme == "bracketed":  # which does not mark "here", "now" and nouns that modify nouns
                modifiers = ((gold[:, 0] <= starts[:, None]) & (ends[:, None] < gold[:, 1])).any(axis=1)
                adverbs = np.array(
                    [word.lower() in _ADVERBS for each in lesson.window.utterances for word in each.words]
                )
                known = np.select([marked, (starts == ends) & adverbs[starts], modifiers], [1, 0, _MODIFIER_WEIGHT], 1)
            targets.append(marked)
            weights.append(known.astype(np.float32))
            schemes.append(np.full(len(marked), int(scheme == "gum")))
        own = scores.gather(1, self._tensor(np.concatenate(schemes))[:, None])[:, 0]
        self._binary("spans", own, np.concatenate(targets), np.concatenate(weights))

    def _traits(self, lessons: Sequence[Lesson], traits: Tensor) -> None:
        phrases = [phrase for lesson in lessons for phrase in lesson.phrases]
        if not phrases:
            return
        weights = np.array([phrase.weight for phrase in phrases])
        kinds = np.array([[kind == phrase.kind for kind in KINDS] for phrase in phrases])
        types = np.array([[each == phrase.type for each in ENTITY_TYPES] for phrase in phrases])
        agreement = np.array([[each in phrase.agreement for each in range(4)] for phrase in phrases])
        self._any_of("kinds", traits[:, outputs.KIND], kinds, weights)
        self._any_of("types", traits[:, outputs.TYPE], types, 0.3 * weights)
        self._any_of("agreement", traits[:, outputs.AGREEMENT], agreement, 0.5 * weights)
        listeners = np.array([bool(phrase.listener) for phrase in phrases])
        known = np.array([phrase.listener is not None for phrase in phrases])
        self._binary("listener", traits[:, outputs.LISTENER], listeners, weights * known)

    def _links(
        self, lesson: Lesson, slots: list[Slot[Tensor]], traits: Tensor, queries: Tensor, attention: Tensor | None
    ) -> None:
        candidates = lesson.workspace.candidates(lesson.mentions) + slots
        features, earlier = pair_features(lesson.mentions, [slot.facts for slot in candidates])
        extra = None
        if attention is not None and isinstance(self.network, FrozenNetwork):
            extra = self.network.attended(attention.to(self.device), len(candidates))
        keys = torch.stack([slot.payload for slot in candidates])
        scores = self.network.heads.links(queries, keys, self._tensor(features), extra).unbind(2)

        phrases, layers = lesson.phrases, lesson.document.source.layers
        theirs = np.array([-1 if slot.entity is None else slot.entity for slot in candidates])
        own = np.array([-2 if phrase.entity is None else phrase.entity for phrase in phrases])
        forms = np.array([facts.form for facts in lesson.mentions])
        weights = np.array([phrase.weight for phrase in phrases]) * (own >= 0)
        by_form = np.where((forms >= HE) & (forms <= THEY), self.fitting.pronoun_weight, 1.0)
        by_form[(forms == ME) & np.array([facts.speaker >= 0 and not facts.quoted for facts in lesson.mentions])] = (
            _SPEAKER_WEIGHT
        )
        same = own[:, None] == theirs
        self._rank(
            "links", traits[:, outputs.NO_ANTECEDENT], scores[outputs.ANTECEDENT], earlier, same, weights * by_form
        )
        full = earlier & np.array([slot.facts.form < ME for slot in candidates])
        pronouns = weights * by_form * (forms >= HE) / 2
        self._rank("phrases", traits[:, outputs.NO_PHRASE], scores[outputs.PHRASE], full, same, pronouns)
        if "bridging" in layers:
            anchors = np.array([-2 if phrase.anchor is None else phrase.anchor for phrase in phrases])
            right = anchors[:, None] == theirs
            self._rank("bridging", traits[:, outputs.NO_ANCHOR], scores[outputs.ANCHOR], earlier, right, weights)
        if "members" in layers:
            self._members(lesson, scores[outputs.MEMBER], earlier, theirs, weights * ~(same & earlier).any(axis=1))

    def _members(self, lesson: Lesson, scores: Tensor, earlier: Flags, theirs: np.ndarray, weights: Floats) -> None:
        """For a mention that starts an entity, the latest mention of each member is right, and its others unknown."""
        right, known = np.zeros_like(earlier), earlier.copy()
        for row, phrase in enumerate(lesson.phrases):
            for member in phrase.members:
                found = np.flatnonzero((theirs == member) & earlier[row])
                known[row, found[:-1]] = False
                right[row, found[-1:]] = True
        self._binary("members", scores, right, known * weights[:, None] * np.where(right, _RARE_WEIGHT, 1.0))

    def _deixis(self, lesson: Lesson, keys: Tensor, traits: Tensor, queries: Tensor) -> None:
        before = lesson.workspace.utterances
        utterances = [facts for facts, _ in before] + lesson.utterances
        features, reachable = deixis_features(lesson.mentions, utterances)
        keys = torch.cat([*(key[None] for _, key in before), keys])
        scores = self.network.heads.deixis(queries, keys, self._tensor(features)).unbind(2)
        starts = np.array([facts.start for facts in utterances])
        ends = starts + [facts.length - 1 for facts in utterances]
        ranges = np.array([phrase.antecedent or (-1, -1) for phrase in lesson.phrases])
        inside = (ranges[:, :1] <= ends) & (starts <= ranges[:, 1:]) & reachable
        counts = inside.cumsum(axis=1)
        last = inside & (counts == counts[:, -1:])
        deictic = ranges[:, 0] >= 0
        weights = np.array([phrase.weight for phrase in lesson.phrases]) * (deictic == inside.any(axis=1))
        none = traits[:, outputs.NO_DEIXIS]
        self._rank("deixis", none, scores[outputs.LAST_UTTERANCE], reachable, last, _RARE_WEIGHT * weights)
        self._binary("deixis", scores[outputs.REACHES_BACK], counts > 1, inside.astype(np.float32))
