"""The loss of one step, summed over mentions: each relation is learned only from the corpora that annotate it."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from aforesaid.core.resolution import ENTITY_TYPES, KINDS
from aforesaid.english.pronouns import PRO_ADVERBS
from aforesaid.joint import outputs
from aforesaid.joint.arrays import Flags, Floats
from aforesaid.joint.backends.torch import link_scores
from aforesaid.joint.features import HE, ME, THEY
from aforesaid.joint.network.network import Network
from aforesaid.joint.pairs import Attention, mention_pairs, utterance_pairs
from aforesaid.joint.settings import Inputs
from aforesaid.joint.windows import WIDEST_SPAN
from aforesaid.joint.workspace import Slot
from aforesaid.training.data.documents import LabelledPhrase
from aforesaid.training.lessons import Lesson
from aforesaid.training.recipe import Fitting

_SPEAKER_WEIGHT = 0.2  # a rule links "I" when decoding
_RARE_WEIGHT = 2.0  # of deixis and members, which few mentions have
_MODIFIER_WEIGHT = 0.25  # against an unmarked part of a phrase, which CODI-CRAC would now and then mark
_SYNTAX_WEIGHT = 0.3
_UNKNOWN = -1


class StepLoss:
    """Call it once, `release`, and `backward` the sum of `parts`. The keys of earlier steps get no gradient."""

    def __init__(self, network: Network, inputs: Inputs, fitting: Fitting) -> None:
        self.network = network
        self.inputs = inputs
        self.fitting = fitting
        self.device = network.device
        self.parts: dict[str, Tensor] = {}

    def __call__(self, lessons: Sequence[Lesson], words: Tensor, attention: Sequence[Attention | None]) -> None:
        """`words` are the vectors of all the lessons' words, end to end."""
        lengths = [len(lesson.window.firsts) for lesson in lessons]
        offsets = list(accumulate(lengths, initial=0))

        def joined(ranges: list[np.ndarray]) -> Tensor:
            return self._tensor(np.concatenate([each + at for each, at in zip(ranges, offsets, strict=False)]))

        heads, mentions = self.network.heads, joined([lesson.spans for lesson in lessons])
        spans = [each.window.spans[: 0 if each.document.source.scheme == "partial" else None] for each in lessons]
        if any(map(len, spans)):
            marked = [lesson for lesson, own in zip(lessons, spans, strict=True) if len(own)]
            self._spans(marked, heads.spans(words, joined(spans)))
        described = heads.describe(words, mentions, joined([lesson.window.bounds for lesson in lessons]))
        self._traits(lessons, described[0])
        if heads.syntax is not None:
            self._syntax(lessons, offsets, *described[5:])
        for lesson, attended, spoken, traits, queries, keys, deictic in zip(
            lessons,
            attention,
            described[4].split([len(lesson.utterances) for lesson in lessons]),
            *(tensor.split([len(lesson.phrases) for lesson in lessons]) for tensor in described[:4]),
            strict=True,
        ):
            rows = zip(lesson.mentions, lesson.phrases, keys.unbind(), strict=True)
            slots = [Slot(facts, phrase.entity, key) for facts, phrase, key in rows]
            if len(lesson.asking):
                self._links(lesson, slots, traits, queries, keys, attended)
            if slots and "deixis" in lesson.document.source.layers:
                self._deixis(lesson, spoken, traits, deictic)
            lesson.workspace.add(slots, list(zip(lesson.utterances, spoken.unbind(), strict=True)))

    def steer(self, lessons: Sequence[Lesson], words: Tensor) -> None:
        """The distance of `words` from the teacher's vectors, where the documents have any."""
        for lesson, own in zip(lessons, words.split([len(each.window.firsts) for each in lessons]), strict=True):
            if (hints := lesson.hints) is not None:
                self._add("hints", self.fitting.hint_weight * (own - hints.to(words)).square().mean(dim=1))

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

    def _rank(
        self,
        name: str,
        none: Tensor,
        scores: Tensor,
        allowed: Flags,
        right: Flags,
        weights: Floats,
        doubtful: Any = False,
    ) -> None:
        """The same over the allowed candidates and a "none" choice, which is right where no candidate is.

        A `doubtful` candidate is left out beside a right one, and is as good as "none" otherwise.
        """
        right = right & allowed
        has_right = right.any(axis=1, keepdims=True)
        allowed = allowed & ~(doubtful & has_right & ~right)
        choices = torch.cat([none[:, None], scores.masked_fill(self._tensor(~allowed), -1e4)], dim=1)
        self._any_of(name, choices, np.hstack([~has_right, right | (doubtful & allowed)]), weights)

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
                    [word.lower() in PRO_ADVERBS for each in lesson.window.utterances for word in each.words]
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
        kinds = np.array([[kind in phrase.kinds for kind in KINDS] for phrase in phrases])
        types = np.array([[each == phrase.type for each in ENTITY_TYPES] for phrase in phrases])
        agreement = np.array([[each in phrase.agreement for each in range(4)] for phrase in phrases])
        self._any_of("kinds", traits[:, outputs.KIND], kinds, weights)
        self._any_of("types", traits[:, outputs.TYPE], types, 0.3 * weights)
        self._any_of("agreement", traits[:, outputs.AGREEMENT], agreement, 0.5 * weights)
        listeners = np.array([bool(phrase.listener) for phrase in phrases])
        known = np.array([phrase.listener is not None for phrase in phrases])
        self._binary("listener", traits[:, outputs.LISTENER], listeners, weights * known)

    def _syntax(
        self, lessons: Sequence[Lesson], offsets: list[int], tags: Tensor, heads: Tensor, plural: Tensor
    ) -> None:
        word_tags, head_words, numbers = [], [], []
        for lesson, offset in zip(lessons, offsets, strict=False):
            start, read = lesson.window.utterances[0].offset, lesson.window.read
            known = lesson.document.tags
            word_tags.append(np.where(read, _UNKNOWN if known is None else known[start : start + len(read)], _UNKNOWN))
            for phrase, (first, last) in zip(lesson.phrases, lesson.spans.tolist(), strict=True):
                is_inside = phrase.head is not None and first <= phrase.head - start <= last
                head_words.append(offset + (phrase.head or 0) - start if is_inside else _UNKNOWN)
                numbers.append(phrase.plural)
        for scores, targets in ((tags, np.concatenate(word_tags)), (heads, np.array(head_words, np.int64))):
            if (targets != _UNKNOWN).any():
                losses = functional.cross_entropy(
                    scores, self._tensor(targets), ignore_index=_UNKNOWN, reduction="none"
                )
                self._add("syntax", _SYNTAX_WEIGHT * losses)
        if numbers:
            weights = _SYNTAX_WEIGHT * np.array([each is not None for each in numbers])
            self._binary("syntax", plural, np.array([bool(each) for each in numbers]), weights)

    def _links(
        self,
        lesson: Lesson,
        slots: list[Slot[Tensor]],
        traits: Tensor,
        queries: Tensor,
        keys: Tensor,
        attention: Attention | None,
    ) -> None:
        rows, layers = lesson.asking.tolist(), lesson.document.source.layers
        phrases, mentions = [lesson.phrases[row] for row in rows], [lesson.mentions[row] for row in rows]
        before = lesson.workspace.candidates(lesson.mentions)
        candidates = before + slots
        pairs = mention_pairs(mentions, [slot.facts for slot in candidates], self.inputs, attention)
        if before:
            keys = torch.cat([torch.stack([slot.payload for slot in before]), keys])
        scores = link_scores(self.network, queries[rows], keys, pairs).unbind(2)
        traits, earlier = traits[rows], pairs.allowed

        theirs = np.array([-1 if slot.entity is None else slot.entity for slot in candidates])
        same = np.array([phrase.entity for phrase in phrases])[:, None] == theirs
        doubtful = np.zeros_like(same)
        for row, phrase in enumerate(phrases):
            if phrase.may_be:
                doubtful[row] = np.isin(theirs, list(phrase.may_be))
        forms = np.array([facts.form for facts in mentions])
        weights = np.array([phrase.weight for phrase in phrases])
        by_form = np.where((forms >= HE) & (forms <= THEY), self.fitting.pronoun_weight, 1.0)
        by_form[(forms == ME) & np.array([each.speaker >= 0 and not each.quoted for each in mentions])] = (
            _SPEAKER_WEIGHT
        )
        none = traits[:, outputs.NO_ANTECEDENT]
        self._rank("links", none, scores[outputs.ANTECEDENT], earlier, same, weights * by_form, doubtful)
        full = earlier & np.array([slot.facts.form < ME for slot in candidates])
        pronouns = weights * by_form * (forms >= HE) / 2
        self._rank("phrases", traits[:, outputs.NO_PHRASE], scores[outputs.PHRASE], full, same, pronouns, doubtful)
        if "bridging" in layers:
            right = np.array([-2 if phrase.anchor is None else phrase.anchor for phrase in phrases])[:, None] == theirs
            self._rank("bridging", traits[:, outputs.NO_ANCHOR], scores[outputs.ANCHOR], earlier, right, weights)
        if "members" in layers:
            self._members(phrases, scores[outputs.MEMBER], earlier, theirs, weights * ~(same & earlier).any(axis=1))

    def _members(
        self, phrases: list[LabelledPhrase], scores: Tensor, earlier: Flags, theirs: np.ndarray, weights: Floats
    ) -> None:
        """For a mention that starts an entity, the latest mention of each member is right, and its others unknown."""
        right, known = np.zeros_like(earlier), earlier.copy()
        for row, phrase in enumerate(phrases):
            for member in phrase.members:
                found = np.flatnonzero((theirs == member) & earlier[row])
                known[row, found[:-1]] = False
                right[row, found[-1:]] = True
        self._binary("members", scores, right, known * weights[:, None] * np.where(right, _RARE_WEIGHT, 1.0))

    def _deixis(self, lesson: Lesson, keys: Tensor, traits: Tensor, queries: Tensor) -> None:
        before = lesson.workspace.utterances
        utterances = [facts for facts, _ in before] + lesson.utterances
        features, reachable, *_ = utterance_pairs(lesson.mentions, utterances, self.inputs)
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
