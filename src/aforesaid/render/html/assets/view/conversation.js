// One dialogue on the screen. A phrase under the pointer is lit; otherwise the pinned one is, which a click or the
// keyboard chose. The conversation is one tab stop, and the arrow keys move within it.

class Conversation {
  pinned = null;
  shown = null;
  topic = null; // the chain whose turns alone are shown
  review = null;

  // `source` has a `view`. `switches` says which of the viewer's are on.
  constructor(source, { switches, isEditable }) {
    Object.assign(this, { source, switches, isEditable, section: fromTemplate("dialogue") });
    [this.chat, this.facts, this.search] = [".chat", ".facts", "[type=search]"].map((selector) => this.find(selector));
    this.turns = new Turns(this.find(".blocks"));
    this.light = new Light(this.turns, this.find(".arrows"));
    this.list = new List(this.find(".rows"), {
      point: (row) => this.show(!row || row.phrases.includes(this.pinned) ? this.pinned : row.phrases[0], this.pinned),
      pick: ({ phrases }) => this.go(wrapped(phrases, phrases.indexOf(this.pinned) + 1)),
    });
    this.listenToChat();
    this.listenToSide();
    this.update();
  }

  find(selector) {
    return this.section.querySelector(selector);
  }

  listenToChat() {
    const idAt = (event) => {
      const mark = event.target.closest(".phrase");
      return mark && Number(mark.dataset.id);
    };
    // A move, not an entry: text that scrolls under a resting pointer must not take the light from the keyboard.
    this.chat.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch" && !this.review) this.show(idAt(event) ?? this.pinned);
    });
    this.chat.addEventListener("pointerleave", () => this.show(this.pinned));
    this.chat.addEventListener("click", (event) => {
      if (!getSelection().isCollapsed) return;
      if (idAt(event) !== null) this.go(idAt(event));
      else if (!this.review) this.pin(null);
    });
    this.chat.addEventListener("focusin", (event) => {
      if (event.target.matches(".phrase:focus-visible") && idAt(event) !== this.pinned) this.pin(idAt(event));
    });
    this.chat.addEventListener("keydown", (event) => idAt(event) === null || this.onKey(event, idAt(event)));
    this.chat.addEventListener("scroll", () => this.light.draw(), { passive: true });
    new ResizeObserver(() => this.light.draw()).observe(this.find(".turns"));
  }

  onKey(event, id) {
    const target = this.view.phrases[id].links.flatMap((link) => link.targets)[0];
    const move = {
      ArrowRight: () => this.go(this.neighbour(id, 1) ?? id),
      ArrowLeft: () => this.go(this.neighbour(id, -1) ?? id),
      ArrowDown: () => this.go(this.along(id, 1)),
      ArrowUp: () => this.go(this.along(id, -1)),
      Home: () => this.go(this.order.find((other) => this.isStop(other)) ?? id),
      End: () => this.go(this.order.findLast((other) => this.isStop(other)) ?? id),
      Enter: () => (target ? this.follow(target) : this.go(id)),
    }[event.key];
    if (!move || hasModifier(event)) return;
    event.preventDefault();
    move();
  }

  listenToSide() {
    this.facts.addEventListener("click", (event) => {
      const { step, to } = event.target.closest("button")?.dataset ?? {};
      if (to) this.follow(to.split(",").map(Number));
      else if (step) this.go(this.along(this.pinned ?? this.shown, Number(step)));
    });
    this.search.addEventListener("input", () => this.narrow(this.search.value, null));
    this.search.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.list.stop?.click();
    });
  }

  // Call when the source has changed.
  update() {
    const hadFocus = this.section.contains(document.activeElement);
    const view = (this.view = this.source.view);
    this.order = [...view.phrases.keys()].sort((a, b) => bySpan(view.phrases[a].span, view.phrases[b].span));
    if (!view.phrases[this.pinned]) this.pinned = null;
    this.turns.update(view);
    this.refresh(true);
    if (hadFocus && !this.section.contains(document.activeElement)) this.focus();
  }

  // Call when a switch or the filter changes what can be seen. The turn that is being corrected stays in sight.
  refresh(isCorrecting = Boolean(this.review)) {
    const { view } = this;
    const [words, topic] = [this.search.value.trim(), view.chains[this.topic]];
    this.filter = topic ? about(view, topic) : words ? searched(view, words) : NO_FILTER;
    if (isCorrecting && this.pinned !== null) this.filter.turns?.add(view.phrases[this.pinned].span[0]);
    this.turns.showOnly(this.filter.turns);
    highlight(this.filter, this.turns.nodes);
    this.list.update(view.rows, this.filter.rows, this.switches.everything);
    this.find(".narrowed").hidden = this.filter === NO_FILTER;
    fill(this.find(".narrowed p"), this.filter.message);
    this.find(".nothing").hidden = Boolean(this.list.stop) || !view.dialogue.turns.length;
    this.find(".nothing").classList.toggle("searching", this.filter.rows !== null);
    const more = this.filter.rows || this.switches.everything ? 0 : view.rows.length - this.list.rows.length;
    fill(this.find(".more"), `Show ${more.toLocaleString("en")} said once, or never named`).hidden = !more;
    this.pin(this.pinned !== null && (this.review || this.isInSight(this.pinned)) ? this.pinned : null);
    this.setStop(
      this.pinned ?? this.order.find((id) => this.isStop(id)) ?? this.order.find((id) => this.isInSight(id)),
    );
  }

  narrow(words, topic) {
    this.search.value = words;
    this.topic = topic;
    this.refresh();
    if (words) this.find(".listing").scrollTo(0, 0);
    if (this.pinned === null) this.chat.scrollTop = 0;
    else this.reveal(this.view.phrases[this.pinned].span);
  }

  markOf(id) {
    const { span } = this.view.phrases[id];
    return this.turns.nodes[span[0]].querySelector(`[data-id="${id}"]`);
  }

  isInSight(id) {
    const isFound = this.filter.turns?.has(this.view.phrases[id].span[0]) ?? true;
    return isFound && !(this.switches.rewritten && this.markOf(id).classList.contains("old"));
  }

  isStop(id) {
    return (!this.view.phrases[id].quiet || this.switches.everything) && this.isInSight(id);
  }

  neighbour(id, step) {
    let at = this.order.indexOf(id) + step;
    while (at in this.order && !this.isStop(this.order[at])) at += step;
    return this.order[at];
  }

  along(id, step) {
    const ids = this.view.chains[this.view.phrases[id].chain]?.phrases ?? [id];
    const reachable = ids.filter((other) => other === id || this.isInSight(other));
    return wrapped(reachable, reachable.indexOf(id) + step);
  }

  setStop(id) {
    const previous = this.stop;
    this.stop = id === undefined ? this.chat : this.markOf(id);
    this.stop.tabIndex = 0;
    if (previous && previous !== this.stop) previous.tabIndex = -1;
  }

  focus() {
    (isShown(this.stop) ? this.stop : this.chat).focus({ preventScroll: true });
  }

  // Go to a link's target. A stretch of speech is no phrase, so it is only brought into view.
  follow(span) {
    const { id } = this.turns.marksAt(span)[0].dataset;
    if (id) this.go(Number(id));
    else this.reveal(span);
  }

  go(id) {
    this.setStop(id);
    this.pin(id);
    this.reveal(this.view.phrases[id].span);
    this.focus();
    this.list.revealLit();
  }

  reveal(span) {
    if (this.filter.turns?.has(span[0]) === false) this.narrow("", null);
    const node = [...this.turns.marksAt(span), this.turns.nodes[span[0]]].find(isShown);
    const [box, view] = [node.getBoundingClientRect(), this.chat.getBoundingClientRect()];
    node.scrollIntoView({
      block: this.review || box.bottom < view.top || box.top > view.bottom ? "center" : "nearest",
    });
  }

  pin(id) {
    this.pinned = id;
    this.shown = this.told = undefined;
    this.show(id);
  }

  // Light one phrase, and tell of one in the card. The list leaves the card alone, which could grow over the pointer.
  show(id, told = id) {
    if (id !== this.shown) {
      this.shown = id;
      this.section.classList.toggle("lighting", id !== null);
      this.light.shine(this.view, id);
      this.list.light(id);
    }
    if (told === this.told) return;
    this.told = told;
    const isPinned = told !== null && told === this.pinned;
    this.find(".card").className = `card ${told === null ? "idle" : isPinned ? "pinned" : "passing"}`;
    this.facts.className = `facts ${this.view.chains[this.view.phrases[told]?.chain]?.style ?? "plain"}`;
    if (told === null) fill(this.facts);
    else if (this.review) fill(this.facts, this.review.card(told));
    else fill(this.facts, factsOf(this.view, told), isPinned && offersFor(this.view, told, this.isEditable));
  }
}
