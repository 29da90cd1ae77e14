// The commands that correct a conversation. Most act on its pinned phrase.

const FRESH = { sign: "+", title: "New entity", detail: "something not mentioned elsewhere", value: "new" };
const SEVERAL = { sign: "&", title: "Several entities…", detail: "as “they” for two people", value: "several" };
const NOTHING = {
  sign: EMPTY_SIGN,
  title: "Refers to nothing",
  detail: "as “it” in “it is raining”",
  value: "nothing",
};

class Corrector {
  // `changed` is called after every change to the conversation's draft.
  constructor(conversation, changed) {
    this.conversation = conversation;
    this.draft = conversation.source;
    this.changed = changed;
  }

  get commands() {
    const { pinned, review } = this.conversation;
    const always = {
      undo: () => this.travel("undo"),
      redo: () => this.travel("redo"),
      mark: () => this.mark(),
      review: () => this.toggleReview(),
    };
    if (pinned === null) return always;
    const mention = this.draft.result.mentions[pinned];
    const move = (to) => to && this.answer({ type: "move", mention: pinned, to });
    const answers = (review?.alternatives(pinned) ?? []).map(({ id }, at) => [
      `answer${at + 1}`,
      () => move({ entity: id }),
    ]);
    return {
      ...always,
      ...Object.fromEntries(answers),
      confirm: () => this.answer({ type: "confirm", mention: pinned }),
      change: async () => move(await this.askReferent(mention)),
      fresh: () => move("new"),
      nothing: () => move("nothing"),
      skip: review && (() => review.skipped.add(pinned) && this.advance()),
      rename: mention.entity !== null && (() => this.rename(mention)),
      merge: mention.entity !== null && (() => this.merge(mention)),
    };
  }

  apply(correction) {
    this.draft.apply(correction);
    this.changed();
    this.conversation.go(correction.mention);
  }

  answer(correction) {
    this.apply(correction);
    const { text, entity } = this.draft.result.mentions[correction.mention];
    const outcome =
      correction.to === "new"
        ? "is a new entity"
        : `refers to ${entity === null ? "nothing" : quoted(shortened(this.draft.result.entities[entity].name))}`;
    announce(`${quoted(shortened(text))} ${correction.type === "confirm" ? "is confirmed" : outcome}.`);
    if (this.conversation.review) this.advance();
  }

  travel(way) {
    const correction = this.draft[way]();
    announce(correction ? `${way === "undo" ? "Undone" : "Redone"}.` : `There is nothing to ${way}.`);
    if (!correction) return;
    this.changed();
    if (this.draft.result.mentions[correction.mention]) this.conversation.go(correction.mention);
    else if (this.conversation.review) this.advance();
  }

  async mark() {
    const { result } = this.draft;
    const near = result.mentions[this.conversation.pinned]?.turn ?? 0;
    const optionsFor = (words) => (words ? placesOf(result.turns, words, near) : []);
    const otherwise = "Type the words as they were said, or select them in the conversation.";
    const span =
      selectedSpan(this.conversation) ??
      (await choose({ title: "Mark a missed phrase", hint: "Its words", optionsFor, otherwise }));
    if (!span) return;
    const [turn, start, end] = span;
    const known = result.mentions.find((mention) => !bySpan(spanOf(mention), span));
    const to = await this.askReferent(known ?? { turn, start, end, text: cut(result.turns[turn].text, start, end) });
    if (!to) return;
    getSelection().removeAllRanges();
    this.answer({ type: known ? "move" : "mark", mention: known?.id ?? result.mentions.length, span, to });
  }

  async rename(mention) {
    const old = this.draft.result.entities[mention.entity].name;
    const optionsFor = (name) => (name ? [{ sign: "↵", title: `Call it ${quoted(name)}`, value: name }] : []);
    const name = await choose({
      title: `Rename ${quoted(shortened(old))}`,
      hint: "New name",
      typed: old,
      optionsFor,
      otherwise: "Type a name.",
    });
    if (!name || name === old) return;
    this.apply({ type: "rename", mention: mention.id, entity: mention.entity, name });
    announce(`Renamed to ${quoted(shortened(name))}.`);
  }

  async merge(mention) {
    const name = quoted(shortened(this.draft.result.entities[mention.entity].name));
    const into = await this.ask(`Merge ${name} into…`, this.entityOptions(mention));
    if (!into) return;
    this.apply({ type: "merge", mention: mention.id, entity: mention.entity, into: into.entity });
    announce(`Merged into ${quoted(shortened(this.draft.result.entities[into.entity].name))}.`);
  }

  async askReferent(phrase) {
    const { result } = this.draft;
    const known = new Set(entitiesOf(result).map((entity) => entity.speaker));
    const silent = speakersOf(result.turns).filter((speaker) => !known.has(speaker));
    const options = [
      ...this.entityOptions(phrase),
      ...silent.map((speaker) => ({ title: speaker, detail: "speaker", value: { speaker } })),
    ];
    const to = await this.ask(
      `What does ${quoted(shortened(phrase.text))} refer to?`,
      options.toSpliced(QUICK_ANSWERS, 0, FRESH, NOTHING, SEVERAL),
    );
    return to === "several" ? this.askMembers(phrase, []) : to;
  }

  // One member at a time, until there are at least two and the person is done.
  async askMembers(phrase, members) {
    const names = members.map((member) => this.draft.result.entities[member].name);
    const done = members.length > 1 ? [{ sign: "✓", title: "That is all", value: { members } }] : [];
    const others = this.entityOptions(phrase).filter(({ value }) => !members.includes(value.entity));
    const to = await this.ask(`${quoted(shortened(phrase.text))} is made of ${[...names, "…"].join(" + ")}`, [
      ...done,
      ...others,
    ]);
    return to && !to.members ? this.askMembers(phrase, [...members, to.entity]) : to;
  }

  entityOptions(phrase) {
    const { view } = this.conversation;
    const rows = new Map(view.rows.map((row) => [view.phrases[row.phrases[0]].chain, row]));
    return candidatesFor(this.draft.result, phrase).map(({ id, name }) => ({
      title: name,
      ...rows.get(id),
      words: view.chains[id].wordings,
      value: { entity: id },
    }));
  }

  // What matches by its name comes before what matches by another wording.
  ask(title, options) {
    const optionsFor = (typed) => {
      const pattern = patternOf(typed, "iu");
      const named = options.filter((option) => pattern.test(option.title));
      return [...new Set([...named, ...options.filter((option) => option.words?.some((text) => pattern.test(text)))])];
    };
    return choose({ title, hint: "Search the entities", optionsFor });
  }

  toggleReview() {
    const { conversation } = this;
    conversation.review = conversation.review ? null : new Review(conversation);
    conversation.section.classList.toggle("reviewing", Boolean(conversation.review));
    this.changed();
    if (conversation.review) this.advance();
    else conversation.focus();
  }

  advance() {
    const { waiting, skipped } = this.conversation.review;
    if (waiting.length) return this.conversation.go(waiting[0]);
    this.toggleReview();
    announce(
      skipped.size ? `The review is done, with ${counted(skipped.size, "link")} skipped.` : "Every link is checked.",
    );
  }
}
