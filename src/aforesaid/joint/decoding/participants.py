"""Who "I", "you" and "we" are, and who is called by name. The network says when a "you" is impersonal."""

from collections.abc import Sequence
from itertools import islice

from aforesaid.core.dialogue import Turn
from aforesaid.english.radio import PROCEDURE
from aforesaid.joint.decoding import names
from aforesaid.joint.decoding.descriptions import description_of
from aforesaid.joint.decoding.floor import Register
from aforesaid.joint.decoding.phrase import Phrase
from aforesaid.joint.decoding.policy import Claim
from aforesaid.joint.decoding.recognition import label_in
from aforesaid.joint.decoding.referents import SETTLED, Referent, without_possessive
from aforesaid.joint.features import HE, ME, THEY, US, YOU
from aforesaid.joint.people.calls import Call
from aforesaid.joint.people.labels import UNKNOWN, kind_of, name_words
from aforesaid.joint.people.tokens import words_of

Found = tuple[int, Claim]

_LISTENING = 0.5  # the probability above which a "you" is somebody
_STILL_LISTENING = 0.2  # the same after another such "you" in the sentence
_LISTENING_ON_AIR = 0.1  # radio has few general truths
_PUBLIC = 0.6  # that a "you" is said to everybody, or to nobody present
_PUBLIC_UNSAID = 0.8  # the same without a word such as "everyone"
_CLEAR = 0.6  # of a live addressee, below which a question waits for its answer


class Participants:
    def __init__(self, register: Register) -> None:
        self.register = register
        self.referents, self.floor, self.addressing = register.referents, register.floor, register.addressing
        self._calls: dict[int, Call] = {}  # of the current turn, by the character at which they end

    def begin_turn(self, index: int, turn: Turn) -> None:
        floor, label = self.floor, turn.speaker
        self.addressing.begin(index, turn)
        heard = self.addressing.situation.heard
        self._calls = {heard.range_of(call)[1]: call for call in heard.calls}
        if label is not None:
            floor.turns[label] = floor.turns.get(label, 0) + 1
        if label is not None and label != floor.speaker and floor.awaited is not None:
            name = self.referents[floor.awaited].name
            if self._was_awaited(label, name):
                self.register.merge(floor.awaited, floor.entities[label])
                if floor.awaited_names:
                    self.register.learn(label, name)
        self.register.gather()
        if label != floor.speaker or floor.called != floor.awaited or self.addressing.on_air:
            floor.speaker, floor.called, floor.awaited, floor.awaited_names = label, None, None, 0
        elif floor.awaited_names:
            floor.awaited_names += 1  # the speaker goes on, so what follows is no answer to that call

    def _was_awaited(self, label: str, name: str) -> bool:
        """Whether the new speaker is the one whom the last spoke to. A name needs an answer, and a nameless bearer."""
        situation = self.addressing.situation
        if not self.floor.awaited_names:
            return not situation.on_air or self.floor.turns[label] == 1
        if self.floor.awaited_names > 1 or not self._is_nameless(label) or "".join(words_of(name)).isdigit():
            return False
        is_pair = len(self.floor.entities) == 2
        if is_pair and kind_of(label) != "voice":
            return True
        return any(past.is_answered_by(situation.now, is_pair=is_pair) for past in situation.earlier[-1:])

    def _is_nameless(self, label: str) -> bool:
        is_vague = kind_of(label) in ("voice", "role", "code") or label[:1].islower()
        return is_vague and not self.addressing.directory.names[label]

    def is_procedure(self, phrase: Phrase) -> bool:
        if phrase.words == ["this"] and self.addressing.on_air:  # of "Command, this is Team 2"
            signs = (call for call in self._calls.values() if call.opens and (call.own or call.fit == UNKNOWN))
            return phrase.after[:1] == ["is"] and any(self._follows(call, phrase) for call in signs)
        if phrase.words[0] not in PROCEDURE:
            return False
        is_known = self.addressing.directory.entry((phrase.words[0],)) is not None
        return names.is_procedure(phrase, on_air=self.addressing.on_air, is_known=is_known)

    def _follows(self, call: Call, phrase: Phrase) -> bool:
        return call.first > 1 and self.addressing.situation.heard.places[call.first - 2].start() == phrase.span.start

    def identify(self, utterance: Sequence[Phrase]) -> dict[int, Found]:
        """The entity and the claim of each row that a rule settles. Names go first: one may follow "you"."""
        found = {phrase.row: named for phrase in utterance if (named := self._named(phrase))}
        if (speaker := self.floor.speaker) is None:
            return found
        least = _LISTENING
        if self.addressing.on_air:
            least = 0 if any(call.opens and not call.own for call in self._calls.values()) else _LISTENING_ON_AIR
        for phrase in utterance:
            form = phrase.facts.form
            if phrase.facts.quoted or phrase.kind != "referring" or not ME <= form <= YOU:
                continue
            if form == ME:
                found[phrase.row] = self.floor.entities[speaker], Claim("speaker", referring=phrase.referring)
            elif form == US and (team := self._team(phrase, speaker)):
                found[phrase.row] = team
            elif form == YOU and phrase.listener > least and (listener := self._you(phrase)):
                found[phrase.row], least = listener, min(least, _STILL_LISTENING)
        return found

    def addressed(self, phrase: Phrase) -> set[int]:
        """The entities that a "he" or a "they" on the radio cannot be, since it is said to them."""
        if phrase.exchange is None or not HE <= phrase.facts.form <= THEY:
            return set()
        labels, called = phrase.exchange.addressees, set() if self.floor.called is None else {self.floor.called}
        return {self.floor.entities[label] for label in labels if len(labels) == 1} | called

    def _team(self, phrase: Phrase, speaker: str) -> Found | None:
        """A team's "we" is that team, and on the radio each station has its own. Elsewhere the network decides."""
        floor, kind = self.floor, kind_of(self.register.referent(speaker).name)
        if kind != "team" and not self.addressing.on_air:
            return None
        is_proposal = phrase.words == ["'s"] or phrase.before[-1:] == ["let"]
        claim = Claim("team", 0.5 if is_proposal else 0.95, phrase.referring)
        if kind in ("team", "numbered"):
            return floor.entities[speaker], claim
        if speaker not in floor.teams:
            team = self.referents.new()
            team.name, team.quality, team.is_team = f"{self.register.referent(speaker).name}'s team", 2, True
            floor.teams[speaker] = team.id
        return floor.teams[speaker], claim

    def _named(self, phrase: Phrase) -> Found | None:
        """A participant's name, a self-introduction or a vocative."""
        floor = self.floor
        if phrase.facts.form >= ME or not floor.entities:
            return None
        is_apart = names.stands_apart(phrase) and not phrase.facts.quoted
        call = self._calls.get(phrase.span.end)
        if (label := label_in(phrase, call, self.addressing, is_apart=is_apart)) is not None:
            if is_apart and floor.speaker not in (None, label) and self._holds_the_you(phrase):
                floor.called = floor.entities[label]
            return floor.entities[label], Claim("name")
        if floor.speaker is None:
            return None
        stranger = self._stranger(phrase, call)
        if self._introduces(phrase, floor.speaker, stranger):
            return floor.entities[floor.speaker], Claim("name")
        if stranger is not None and stranger in self.addressing.situation.now.strangers and self.addressing.on_air:
            return self._call(phrase), Claim("name")
        if is_apart and phrase.listener > _LISTENING and (entity := self._vocative(phrase)) is not None:
            floor.called = entity
            return entity, Claim("vocative", phrase.listener)
        return None

    def _holds_the_you(self, phrase: Phrase) -> bool:
        """Whether a vocative is beside a "you". One without, as in "Thanks, Tom", may only close an exchange."""
        return bool(set(phrase.before + phrase.after) & {"you", "your"}) and not self.addressing.on_air

    def _stranger(self, phrase: Phrase, call: Call | None) -> str | None:
        """The phrase's words, if they are a call sign or a name of no participant's, at the head of the turn."""
        if call is None or call.fit != UNKNOWN or not call.opens:
            return None
        name = self.addressing.situation.heard.name(call)
        return name if name == " ".join(words_of(phrase.text)) else None

    def _introduces(self, phrase: Phrase, speaker: str, stranger: str | None) -> bool:
        """Whether it is the speaker's own name. One whose label says nothing is called by it from now on."""
        own = self.register.referent(speaker)
        is_sign = self.addressing.on_air and stranger in self.addressing.situation.now.signed
        name = phrase.text if is_sign else names.introduced_name(phrase, opening=self.floor.turns[speaker] <= 2)
        if name is None or (is_sign and not self._is_nameless(speaker)):
            return False
        if own.quality < SETTLED:
            own.name, own.quality = name, SETTLED
        elif set(name_words(name)).isdisjoint(name_words(own.name)) and (
            names.is_presented(phrase) or phrase.person < 0.8 or not name[0].isupper()
        ):
            return False
        self.register.learn(speaker, name)
        return True

    def _vocative(self, phrase: Phrase) -> int | None:
        """Who is called by a word that fits no label."""
        if not names.is_proper(phrase):
            return (self._listener(phrase, asks=True) or (None,))[0]
        option, probability = self.addressing.of_you(phrase.span.start).likeliest()
        others = list(islice((label for label in self.floor.entities if label != self.floor.speaker), 2))
        if len(others) == 1 and kind_of(others[0]) != "voice" and self._is_nameless(others[0]):
            if kind_of(others[0]) == "role":
                self.register.learn(others[0], phrase.text)
            return self.floor.entities[others[0]]
        if option.kind == "one" and probability > 0.5:
            if _is_nickname(phrase.text, option.labels[0]):
                return self.floor.entities[option.labels[0]]
            if self.addressing.on_air and not self._is_nameless(option.labels[0]):
                return None  # one of the people at that station
        return self._call(phrase)

    def _call(self, phrase: Phrase) -> int:
        """Someone who is called by name, and is no known participant."""
        floor, key = self.floor, description_of(phrase.text).key
        entity = self.referents.by_name.get(key)
        referent = self.referents.new() if entity is None else self.referents[entity]
        if key:
            self.referents.bind(key, referent, is_name=True)
        if referent.speaker is None and referent.id != floor.awaited:
            referent.name = referent.name or without_possessive(phrase.text)
            floor.awaited, floor.awaited_names = referent.id, floor.awaited_names + 1
        floor.called = referent.id if referent.speaker != floor.speaker else floor.called
        return referent.id

    def _you(self, phrase: Phrase) -> Found | None:
        if (found := self._listener(phrase, asks=names.asks_for_answer(phrase))) is None:
            return None
        entity, rule, probability = found
        listening = 1 - (1 - phrase.listener) * (0.2 if self.addressing.on_air else 1.0)
        return entity, Claim(rule, listening * probability, phrase.referring)

    def _listener(self, phrase: Phrase, *, asks: bool) -> tuple[int, str, float] | None:
        """The entity, the rule and its probability. Words to an audience are said to no participant."""
        floor = self.floor
        if floor.called is not None:
            is_one_of_several = floor.called == floor.awaited and len(set(self.addressing.situation.now.strangers)) > 1
            return floor.called, "called listener", 0.5 if is_one_of_several or floor.awaited_names > 1 else 1.0
        if self.addressing.situation.heard.follows_audience(phrase.span.start):
            return None
        address = self.addressing.of_you(phrase.span.start)
        option, probability = address.likeliest()
        if option.kind == "one" and len(address.options) == 1:
            return floor.entities[option.labels[0]], "only listener", 1.0
        if option.kind == "group" and probability > _CLEAR:
            return self._group(option.labels).id, "addressee", probability
        is_open = self.addressing.situation.following is None or len(floor.entities) == 1  # more may join
        public = address.of_kind("everybody") + (0 if is_open and asks else address.of_kind("outside"))
        is_cued = self.addressing.on_air or len(floor.entities) == 2 or "audience" in self.addressing.situation.now.acts
        if public > (_PUBLIC if is_cued else _PUBLIC_UNSAID) and len(floor.entities) > 1:
            return None
        if not address.of_kind("one") or (is_open and asks and address.likeliest("one")[1] < _CLEAR):
            floor.awaited = self.referents.new().id if floor.awaited is None else floor.awaited
            return floor.awaited, "guessed listener" if address.of_kind("one") else "called listener", 1.0
        option, probability = address.likeliest("one")
        return floor.entities[option.labels[0]], "addressee", probability

    def _group(self, labels: Sequence[str]) -> Referent:
        floor, members = self.floor, sorted(self.floor.entities[label] for label in labels)
        if floor.group is None or self.referents[floor.group].members != members:
            floor.group = self.referents.group(members).id
        return self.referents[floor.group]


def _is_nickname(name: str, label: str) -> bool:
    """ "Roz" for Rosalind, where she is the one who is addressed."""
    return kind_of(label) == "named" and " " not in name and name[0].lower() == label[0].lower()
