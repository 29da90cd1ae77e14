// The list beside the conversation. It is one tab stop, and the arrow keys move within it.

class List {
  nodes = [];
  drawn = new Map(); // by what a row shows, its element; an update keeps those that look the same

  // `point` is told of the row under the pointer or the focus, or of none, and `pick` of one that is chosen.
  constructor(root, { point, pick }) {
    this.root = root;
    const rowAt = (event) => this.rows[this.nodes.indexOf(event.target.closest(".row"))];
    root.addEventListener("pointermove", (event) => event.pointerType === "touch" || point(rowAt(event)));
    root.addEventListener("focusin", (event) => point(rowAt(event)));
    for (const type of ["pointerleave", "focusout"]) root.addEventListener(type, () => point());
    root.addEventListener("click", (event) => rowAt(event) && pick(rowAt(event)));
    root.addEventListener("keydown", (event) => this.onKey(event));
  }

  // `matching` is the set of rows that a search found, or null. Paper has the usual rows whatever it is.
  update(rows, matching, showsAll) {
    this.rows = rows.filter((row) => !row.quiet || showsAll || matching?.has(row));
    const earlier = this.drawn;
    this.drawn = new Map();
    for (const row of this.rows) {
      const key = JSON.stringify([row.title, row.detail, row.style, row.sign, row.phrases[0], row.phrases.length]);
      const unique = this.drawn.has(key) ? row : key;
      const node =
        earlier.get(unique) ?? withAttributes(element("button", `row ${row.style}`, rowContent(row)), { tabindex: -1 });
      node.classList.toggle("unmatched", matching !== null && !matching.has(row));
      this.drawn.set(unique, node);
    }
    this.nodes = [...this.drawn.values()];
    for (const [key, node] of earlier) if (!this.drawn.has(key)) node.remove();
    let next = this.root.firstChild;
    for (const node of this.nodes) {
      if (node === next) next = next.nextSibling;
      else this.root.insertBefore(node, next);
    }
    this.setStop(this.shown().includes(this.stop) && !matching ? this.stop : this.shown()[0]);
  }

  shown() {
    return this.nodes.filter((node) => !node.classList.contains("unmatched"));
  }

  onKey(event) {
    const nodes = this.shown();
    const at = nodes.indexOf(event.target);
    const to = { ArrowDown: at + 1, ArrowRight: at + 1, ArrowUp: at - 1, ArrowLeft: at - 1, Home: 0, End: -1 }[
      event.key
    ];
    if (at < 0 || to === undefined || hasModifier(event)) return;
    event.preventDefault();
    this.setStop(wrapped(nodes, to));
    this.stop.focus();
  }

  setStop(node) {
    if (this.stop) this.stop.tabIndex = -1;
    this.stop = node;
    if (node) node.tabIndex = 0;
  }

  // Light the row of a phrase.
  light(id) {
    this.lit?.classList.remove("lit");
    this.lit = id === null ? null : this.nodes[this.rows.findIndex((row) => row.phrases.includes(id))];
    this.lit?.classList.add("lit");
  }

  revealLit() {
    if (!this.lit || !isShown(this.lit)) return;
    this.setStop(this.lit);
    this.lit.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

function rowContent({ sign, title, phrases = [], detail }) {
  const times = phrases.length > 1 && element("span", "times", `${phrases.length}×`);
  return [
    element("span", "badge", sign || "·"),
    element("bdi", "", shortened(title)),
    times,
    " ",
    element("small", "", shortened(detail ?? "")),
  ];
}
