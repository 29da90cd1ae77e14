// One dialogue while it is corrected: its history, and the rewrites that are known for it.

class Draft {
  numbers = new Map(); // by entity; they last, so that a correction recolours nothing else
  known = new Map();

  constructor(dialogue) {
    this.load(dialogue);
  }

  // `edits` has a list of [start, end, text] for each turn, or null where its rewrite is out of date.
  load({ result, edits, needs }) {
    this.steps = [{ result }];
    this.undone = [];
    this.saved = this.steps[0];
    this.needs = needs;
    this.rewrites = new Map();
    edits.forEach((list, turn) => list && this.rewrites.set(this.keyOf(turn), list));
  }

  get step() {
    return this.steps.at(-1);
  }

  get result() {
    return this.step.result;
  }

  get corrections() {
    return this.steps.slice(1).map((step) => step.correction);
  }

  get isUnsaved() {
    return this.step !== this.saved;
  }

  get grounds() {
    return (this.step.grounds ??= groundsOf(this.result, this.known));
  }

  get edits() {
    return this.result.turns.map((_, turn) => this.rewrites.get(this.keyOf(turn)) ?? null);
  }

  get outdated() {
    return this.edits.flatMap((list, turn) => (list ? [] : [turn]));
  }

  get view() {
    return { ...viewOf(this.result, this.numbers), edits: this.edits, needs: this.needs };
  }

  keyOf(turn) {
    return `${turn} ${this.grounds[turn]}`;
  }

  apply(correction) {
    this.steps.push({ correction, result: corrected(this.result, correction) });
    this.undone = [];
  }

  // These two give the correction that they took back or made again, if there was one.
  undo() {
    if (this.steps.length < 2) return null;
    this.undone.push(this.steps.pop());
    return this.undone.at(-1).correction;
  }

  redo() {
    if (!this.undone.length) return null;
    this.steps.push(this.undone.pop());
    return this.step.correction;
  }

  // `rewriter` gives the edits of a result. An answer that comes after a later correction is filed where it belongs.
  async renew(rewriter) {
    const turns = this.outdated;
    if (!turns.length) return;
    const keys = turns.map((turn) => this.keyOf(turn));
    const edits = await rewriter(excerptFor(this.result, turns));
    turns.forEach((turn, at) => this.rewrites.set(keys[at], edits[turn]));
  }

  toJSON() {
    return { result: assembled(this.result), edits: this.edits };
  }
}
