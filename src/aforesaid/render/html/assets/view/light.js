// The light on one phrase: its chain, the targets of its links, and the arrows between them.

const THREAD_TURNS = 12; // a chain's neighbours are joined by a line only this near the lit phrase
const THREAD_PHRASES = 4;

class Light {
  lit = [];
  arrows = [];

  constructor(turns, svg) {
    this.turns = turns;
    this.svg = svg;
  }

  // Null puts it out.
  shine(view, id) {
    for (const [node, name] of this.lit) node.classList.remove(name);
    this.lit = [];
    this.arrows = [];
    if (id !== null) this.light(view, id);
    this.draw();
  }

  light({ phrases, chains }, id) {
    const { span, links, chain } = phrases[id];
    const style = chains[chain]?.style ?? "plain";
    const spansOf = (each) => chains[each]?.phrases.map((other) => phrases[other].span) ?? [];
    const spans = chains[chain] ? spansOf(chain) : [span];
    for (const other of spans) this.mark(other, "lit");
    this.mark(span, "current");
    for (const { kind, targets } of links) {
      const isVerdict = kind === "wrong" || kind === "gold";
      for (const target of targets) {
        const phrase = phrases[this.turns.marksAt(target)[0].dataset.id];
        this.mark(target, "target", `${kind}-target`);
        if (!phrase) this.mark(target, isVerdict ? kind : style);
        else if (!isVerdict) for (const other of spansOf(phrase.chain)) this.mark(other, "kin");
        this.join(span, target, "link", isVerdict ? kind : style);
      }
    }
    if (this.arrows.length) return;
    const at = spans.indexOf(span);
    const near = spans
      .slice(Math.max(at - THREAD_PHRASES, 0), at + THREAD_PHRASES + 1)
      .filter(([turn]) => Math.abs(turn - span[0]) <= THREAD_TURNS);
    near.slice(1).forEach((other, index) => this.join(near[index], other, "thread", style));
  }

  mark(span, ...names) {
    for (const node of this.turns.marksAt(span)) {
      for (const name of names.filter((each) => !node.classList.contains(each))) {
        node.classList.add(name);
        this.lit.push([node, name]);
      }
    }
  }

  join(from, to, kind, style) {
    this.arrows.push({ from: this.turns.marksAt(from)[0], to: this.turns.marksAt(to)[0], kind, style });
  }

  draw() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      drawArrows(this.svg, this.arrows);
    });
  }
}
