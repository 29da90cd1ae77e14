"""Fitting two matrices to corrections: the one that gives a mention's traits, and the one that gives its query.

Every other answer, in the transcripts and in the replayed text, is held to the base model's probabilities.
"""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from aforesaid.core.resolution import KINDS
from aforesaid.joint import outputs
from aforesaid.joint.arrays import Floats
from aforesaid.joint.features import HE, ME, THEY, YOU
from aforesaid.joint.network.network import Network
from aforesaid.training.adapting.corrections import Correction
from aforesaid.training.adapting.questions import UNCHECKED, Questions

_RATE = 3e-4
_STEPS = 40  # in a round, and one more for every `_PER_STEP` corrections
_PER_STEP = 25
_CHECKED, _OTHERS = 48, 128  # mentions in a step
_ANCHOR = 2000.0  # the weight of the other mentions' mean drift, where a correction starts with 1
_OWN_SHARE = 0.5  # of the other mentions, which come from the transcripts and not from the replayed text
_PRONOUN_SHARE, _SPEAKER_SHARE = 6.0, 0.2  # how often he, she, it and they, and "I", are drawn among them
_SOFTENING = 2.0  # a temperature, so that a sure answer resists before it is about to change
_CLOSE_ENOUGH = 0.15  # a loss below which an answer is pushed no further; it halves if that proves too little
_RIDGE = 0.1
_NEVER = -1e4


class _Decisions(NamedTuple):
    """A tensor for each of a mention's decisions, such as the scores of its options."""

    kind: Tensor
    listener: Tensor  # no, yes
    deixis: Tensor  # no, yes
    antecedent: Tensor  # this and the next two start with "none"
    phrase: Tensor
    anchor: Tensor
    members: Tensor  # no and yes, for each candidate


class LinkFitter:
    """`replayed` flags the questions of the replayed text."""

    def __init__(
        self, network: Network, questions: Questions, keys: Tensor, corrections: Sequence[Correction], replayed: Tensor
    ) -> None:
        self.network, self.keys, self.corrections = network, keys, corrections
        self.shares = _shares(questions, replayed)
        self.whitening = _whitening(questions.vectors, self.shares)
        self.questions = questions._replace(vectors=questions.vectors @ self.whitening)
        self.checked = (questions.correction != UNCHECKED).nonzero()[:, 0]
        self.failures = torch.zeros(len(corrections))
        self.queries = nn.Parameter(torch.zeros(questions.queries.shape[1], len(self.whitening)))
        self.traits = nn.Parameter(torch.zeros(outputs.TRAITS, len(self.whitening)))
        with torch.no_grad():
            parts = [self._scores(self.questions.at(rows)) for rows in torch.arange(len(replayed)).split(256)]
        self.before = _Decisions(*map(torch.cat, zip(*parts, strict=True)))
        self.optimiser = torch.optim.Adam([self.queries, self.traits], betas=(0.9, 0.99))
        self.random = torch.Generator().manual_seed(0)

    def fit(self, holding: Sequence[bool]) -> dict[str, Floats]:
        """One more round, in which a correction that is not `holding` weighs double. Gives the changes so far."""
        self.failures += ~torch.tensor(holding)
        weights = 2 ** self.failures[self.questions.correction[self.checked]]
        steps = _STEPS + len(self.checked) // _PER_STEP if len(self.checked) else 0
        for step in range(steps):
            self.optimiser.param_groups[0]["lr"] = _RATE * min(1, 2 * (1 - step / steps))
            self.optimiser.zero_grad()
            checked, others = self.checked[self._draw(weights, _CHECKED)], self._draw(self.shares, _OTHERS)
            drift = self._drift(others, self._scores(self.questions.at(others)))
            (weights.sum() * self._cost(checked).mean() + _ANCHOR * torch.stack(drift).sum(dim=0).mean()).backward()
            self.optimiser.step()
        changes = {"heads.links.query.weight": self.queries, "heads.traits.weight": self.traits}
        return {name: (change.detach() @ self.whitening).numpy() for name, change in changes.items()}

    def _draw(self, shares: Tensor, count: int) -> Tensor:
        return torch.multinomial(shares, count, replacement=True, generator=self.random)

    def _scores(self, asked: Questions) -> _Decisions:
        traits, queries = asked.traits + asked.vectors @ self.traits.T, asked.queries + asked.vectors @ self.queries.T
        keys, features, attended = self.keys[asked.keys], asked.features[:, :, None], asked.attended[:, None]
        links = torch.vmap(self.network.link)(queries[:, None], keys, features, asked.attention, attended)[:, 0]
        links = links.masked_fill(~asked.allowed[..., None], _NEVER)
        phrases = links[..., outputs.PHRASE].masked_fill(~asked.full, _NEVER)
        return _Decisions(
            kind=traits[:, outputs.KIND],
            listener=functional.pad(traits[:, outputs.LISTENER, None], (1, 0)),
            deixis=torch.column_stack([traits[:, outputs.NO_DEIXIS], asked.pointing]),
            antecedent=torch.column_stack([traits[:, outputs.NO_ANTECEDENT], links[..., outputs.ANTECEDENT]]),
            phrase=torch.column_stack([traits[:, outputs.NO_PHRASE], phrases]),
            anchor=torch.column_stack([traits[:, outputs.NO_ANCHOR], links[..., outputs.ANCHOR]]),
            members=functional.pad(links[..., outputs.MEMBER, None], (1, 0)),
        )

    def _drift(self, rows: Tensor, scores: _Decisions) -> _Decisions:
        """How far each decision has moved from the base model's. Only a pronoun ranks the full phrases alone."""
        drift = _Decisions(*(_divergence(now, before[rows]) for now, before in zip(scores, self.before, strict=True)))
        return drift._replace(phrase=drift.phrase * (self.questions.form[rows] >= HE))

    def _cost(self, rows: Tensor) -> Tensor:
        """Of checked mentions. A decision that a correction says nothing of should stay as it was."""
        asked = self.questions.at(rows)
        scores = self._scores(asked)
        drift = self._drift(rows, scores)
        own = [self.corrections[number] for number in asked.correction.tolist()]
        facts = [(each.refers, bool(each.earlier), bool(each.phrases), bool(each.participant)) for each in own]
        refers, joins, named, participant = torch.tensor(facts).T
        same, is_new = asked.same & asked.allowed, refers & ~participant
        failures = self.failures[asked.correction]
        enough = _CLOSE_ENOUGH / 2 ** (failures - 1).clamp(min=0)

        def any_of(scores: Tensor, right: Tensor, otherwise: Tensor) -> Tensor:
            """Minus the log of the probability of all the right options together, for a row that has any."""
            loss = scores.logsumexp(dim=1) - scores.masked_fill(~right, _NEVER).logsumexp(dim=1)
            return torch.where(right.any(dim=1), loss.maximum(enough), otherwise)

        # An unchecked pronoun may be in the wrong entity. It is no wrong answer until it stands in a correction's way.
        right = torch.where((same & asked.sure).any(dim=1, keepdim=True), same & asked.sure, same)
        doubtful = ~asked.sure & ~right & joins[:, None] & (same | (failures[:, None] < 2))
        antecedents = scores.antecedent.masked_fill(functional.pad(doubtful, (1, 0)), _NEVER)
        phrases = torch.column_stack([is_new & ~named, same & asked.full]) & (asked.form >= HE)[:, None]
        listener = torch.column_stack([refers & ~participant, participant & (asked.form == YOU)])
        return (
            any_of(scores.kind, (torch.arange(len(KINDS)) == 0) == refers[:, None], drift.kind)
            + any_of(scores.listener, listener, drift.listener)
            + any_of(scores.deixis, functional.pad(joins[:, None], (0, 1)), drift.deixis)
            + any_of(antecedents, torch.column_stack([is_new & ~joins, right]), drift.antecedent)
            + any_of(scores.phrase, phrases, drift.phrase)
            + drift.anchor
            + drift.members
        )


def _divergence(now: Tensor, before: Tensor) -> Tensor:
    now, before = (now / _SOFTENING).log_softmax(dim=-1), (before / _SOFTENING).log_softmax(dim=-1)
    return _SOFTENING**2 * functional.kl_div(now, before, log_target=True, reduction="none").flatten(1).sum(dim=1)


def _shares(questions: Questions, replayed: Tensor) -> Tensor:
    """The chance that each mention is drawn to hold an answer in place."""
    form = questions.form
    shares = torch.where((form >= HE) & (form <= THEY), _PRONOUN_SHARE, torch.where(form == ME, _SPEAKER_SHARE, 1.0))
    own, other = shares * (~replayed & (questions.correction == UNCHECKED)), shares * replayed
    own = own * min(_OWN_SHARE / (1 - _OWN_SHARE), float(own.sum() / other.sum())) / own.sum().clamp(min=1)
    return functional.normalize(own + other / other.sum(), p=1, dim=0)


def _whitening(vectors: Tensor, shares: Tensor) -> Tensor:
    """All pronouns' vectors are much alike. Whitened, a step for one of them moves the others far less."""
    spreads, axes = torch.linalg.eigh((vectors.T * shares) @ vectors)
    gains = (spreads + _RIDGE * spreads.mean()).rsqrt()
    whitening: Tensor = axes * (gains / (gains.square() * spreads).mean().sqrt()) @ axes.T
    return whitening
