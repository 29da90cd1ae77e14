// One dialogue's behaviour. A phrase under the pointer is lit; otherwise the pinned one is, which a click or the
// keyboard chose. The conversation and the list are one tab stop each, and the arrow keys move within them.

const THREAD_TURNS = 12; // a chain's neighbours are joined by a line only this near the lit phrase
const THREAD_PHRASES = 4;

const isShown = (node) => node.checkVisibility?.() ?? node.offsetParent !== null;
const wrapped = (list, index) => list.at(index % list.length);

class Conversation {
  constructor(section) {
    this.section = section;
    this.data = JSON.parse(section.querySelector("script").textContent);
    if (!this.data.phrases.length) return;
    this.chat = section.querySelector(".chat");
    this.facts = section.querySelector(".facts");
    this.rows = [...section.querySelectorAll(".row")];
    this.marks = []; // by id, the elements of a mark: several where it crosses another
    for (const mark of this.chat.querySelectorAll("[data-id]")) (this.marks[mark.dataset.id] ??= []).push(mark);
    this.order = [...new Set([...this.chat.querySelectorAll(".phrase")].map((mark) => Number(mark.dataset.id)))];
    this.rowOf = [];
    this.data.rows.forEach((ids, row) => ids.forEach((id) => (this.rowOf[id] ??= this.rows[row])));
    this.pinned = this.shown = null;
    this.lit = [];
    this.arrows = [];
    this.listenToChat();
    this.listenToList();
    this.listenToCard();
    this.refresh();
  }

  listenToChat() {
    const idAt = (event) => {
      const mark = event.target.closest(".phrase");
      return mark && Number(mark.dataset.id);
    };
    // A move, not an entry: text that scrolls under a resting pointer must not take the light from the keyboard.
    this.chat.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch") this.show(idAt(event) ?? this.pinned);
    });
    this.chat.addEventListener("pointerleave", () => this.show(this.pinned));
    this.chat.addEventListener("click", (event) => {
      if (!getSelection().isCollapsed) return;
      if (idAt(event) === null) this.pin(null);
      else this.go(idAt(event), { scroll: false });
    });
    this.chat.addEventListener("focusin", (event) => {
      if (event.target.matches(".phrase:focus-visible")) this.pin(idAt(event));
    });
    this.chat.addEventListener("keydown", (event) => {
      const id = idAt(event);
      const move = {
        ArrowRight: () => this.neighbour(id, 1),
        ArrowLeft: () => this.neighbour(id, -1),
        ArrowDown: () => this.along(id, 1),
        ArrowUp: () => this.along(id, -1),
        Home: () => this.order.find((other) => this.isStop(other)),
        End: () => this.order.findLast((other) => this.isStop(other)),
        Enter: () => this.data.phrases[id].links.flatMap((link) => link.to)[0],
      }[event.key];
      if (id === null || !move || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.go(move() ?? id);
    });
    this.chat.addEventListener("scroll", () => this.draw(), { passive: true });
    new ResizeObserver(() => this.draw()).observe(this.chat.firstElementChild);
  }

  listenToList() {
    const list = this.section.querySelector(".rows");
    const phrasesAt = (event) => this.data.rows[this.rows.indexOf(event.target.closest(".row"))];
    const preview = (event) => {
      const ids = phrasesAt(event);
      this.show(!ids || ids.includes(this.pinned) ? this.pinned : ids[0]);
    };
    list.addEventListener("pointermove", (event) => event.pointerType === "touch" || preview(event));
    list.addEventListener("focusin", preview);
    for (const type of ["pointerleave", "focusout"]) list.addEventListener(type, () => this.show(this.pinned));
    list.addEventListener("click", (event) => {
      const ids = phrasesAt(event);
      if (ids) this.go(wrapped(ids, ids.indexOf(this.pinned) + 1));
    });
    list.addEventListener("keydown", (event) => {
      const rows = this.rows.filter(isShown);
      const at = rows.indexOf(event.target);
      const moves = { ArrowDown: at + 1, ArrowRight: at + 1, ArrowUp: at - 1, ArrowLeft: at - 1, Home: 0, End: -1 };
      const to = moves[event.key];
      if (at < 0 || to === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.setRowStop(wrapped(rows, to));
      this.rowStop.focus();
    });
    this.section.querySelector("[type=search]")?.addEventListener("input", (event) => {
      const wanted = event.target.value.trim().toLowerCase();
      for (const row of this.rows) row.hidden = !row.textContent.toLowerCase().includes(wanted);
      this.setRowStop(this.rows.find(isShown));
    });
  }

  listenToCard() {
    this.facts.addEventListener("click", (event) => {
      const { step, to } = event.target.closest("button")?.dataset ?? {};
      if (to) this.go(Number(to));
      else if (step) this.go(this.along(this.shown, Number(step)));
    });
  }

  // Call after a switch changes which phrases and rows can be seen.
  refresh() {
    if (!this.marks) return;
    const kept = this.pinned !== null && !this.isReplaced(this.pinned);
    if (!kept) this.pin(null);
    this.setChatStop(kept ? this.pinned : (this.order.find((id) => this.isStop(id)) ?? this.order[0]));
    this.setRowStop(this.rows.find(isShown));
    this.draw();
  }

  isReplaced(id) {
    return document.body.classList.contains("rewritten") && this.marks[id][0].classList.contains("old");
  }

  isStop(id) {
    const quiet = this.marks[id][0].classList.contains("quiet") && !document.body.classList.contains("everything");
    return !quiet && !this.isReplaced(id);
  }

  neighbour(id, step) {
    let at = this.order.indexOf(id) + step;
    while (at in this.order && !this.isStop(this.order[at])) at += step;
    return this.order[at];
  }

  along(id, step) {
    const ids = this.data.chains[this.data.phrases[id].chain]?.phrases ?? [id];
    const reachable = ids.filter((other) => other === id || !this.isReplaced(other));
    return wrapped(reachable, reachable.indexOf(id) + step);
  }

  setChatStop(id) {
    const previous = this.chatStop;
    this.chatStop = this.marks[id][0];
    this.chatStop.tabIndex = 0;
    if (previous && previous !== this.chatStop) previous.tabIndex = -1;
  }

  setRowStop(row) {
    if (this.rowStop) this.rowStop.tabIndex = -1;
    this.rowStop = row;
    if (row) row.tabIndex = 0;
  }

  // Go to a mark. A stretch of speech is no phrase, so it is only brought into view.
  go(id, { scroll = true } = {}) {
    const mark = this.marks[id][0];
    if (id < this.data.phrases.length) {
      this.setChatStop(id);
      mark.focus({ preventScroll: true });
      this.pin(id);
      const row = this.rowOf[id];
      if (row && isShown(row)) {
        this.setRowStop(row);
        row.scrollIntoView({ block: "nearest", inline: "nearest" });
      }
    }
    if (!scroll) return;
    const [box, view] = [mark.getBoundingClientRect(), this.chat.getBoundingClientRect()];
    const far = box.bottom < view.top || box.top > view.bottom;
    mark.scrollIntoView({ block: far ? "center" : "nearest" });
  }

  pin(id) {
    this.pinned = id;
    this.section.classList.toggle("pinned", id !== null);
    this.show(id);
  }

  show(id) {
    if (id === this.shown) return;
    this.shown = id;
    for (const [node, name] of this.lit) node.classList.remove(name);
    this.lit = [];
    this.arrows = [];
    this.section.classList.toggle("lighting", id !== null);
    if (id === null) this.facts.replaceChildren();
    else {
      this.light(id);
      fillCard(this.facts, this.data, id);
    }
    this.draw();
  }

  light(id) {
    const { phrases, chains } = this.data;
    const chain = chains[phrases[id].chain];
    const style = chain?.style ?? "plain";
    const add = (node, name) => {
      if (node.classList.contains(name)) return;
      node.classList.add(name);
      this.lit.push([node, name]);
    };
    const mark = (other, ...names) => this.marks[other].forEach((node) => names.forEach((name) => add(node, name)));
    const join = (from, to, kind, style) => {
      this.arrows.push({ from: this.marks[from][0], to: this.marks[to][0], kind, style });
    };

    const ids = chain?.phrases ?? [id];
    for (const other of ids) mark(other, "lit");
    mark(id, "current");
    if (this.rowOf[id]) add(this.rowOf[id], "lit");
    for (const link of phrases[id].links) {
      const verdict = link.kind === "wrong" || link.kind === "gold";
      for (const target of link.to) {
        mark(target, "target", `${link.kind}-target`);
        if (target >= phrases.length) mark(target, verdict ? link.kind : style);
        if (!verdict) for (const other of chains[phrases[target]?.chain]?.phrases ?? []) mark(other, "kin");
        join(id, target, "link", verdict ? link.kind : style);
      }
    }
    if (this.arrows.length) return;
    const at = ids.indexOf(id);
    const near = ids
      .slice(Math.max(at - THREAD_PHRASES, 0), at + THREAD_PHRASES + 1)
      .filter((other) => Math.abs(phrases[other].turn - phrases[id].turn) <= THREAD_TURNS);
    near.slice(1).forEach((other, index) => join(near[index], other, "thread", style));
  }

  draw() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      drawArrows(this.chat.querySelector(".arrows"), this.arrows);
    });
  }
}
