// The screen of the latest result. It stays, with its corrections, until another takes its place.

const resultScreen = (screens["#result"] = {
  node: document.getElementById("result"),
  viewer: null,

  exists() {
    return this.viewer !== null;
  },

  enter() {
    this.viewer.describe();
    this.viewer.current.focus();
  },

  // Ask before unsaved corrections are given up, but only once for the same ones.
  mayReplace() {
    const state = this.viewer?.isUnsaved && this.progress();
    if (
      state &&
      state !== this.forfeited &&
      !confirm("The open result has corrections that are not saved. Discard them?")
    )
      return false;
    this.forfeited = state;
    return true;
  },

  progress() {
    return JSON.stringify(
      this.viewer.drafts.map((draft) => ({ corrections: draft.corrections, saved: draft.steps.indexOf(draft.saved) })),
    );
  },

  // `text` is the JSON of a page's data.
  show(text) {
    if (!this.mayReplace()) return;
    this.load(text, []);
    remember("progress", "[]");
    if (!remember("result", text))
      this.viewer.warnings.push(
        "This result is too large for the tab to remember, so a reload would lose it. Save it first.",
      );
    goTo("#result");
  },

  load(text, progress) {
    const data = parsedJson(text);
    const changed = () => remember("progress", this.progress());
    this.viewer?.remove();
    this.viewer = new Viewer(
      { ...data, warnings: data.warnings?.map(inPageWords) },
      { rewriter: rewriteOnService, changed },
    );
    progress.forEach(({ corrections, saved }, index) => {
      const draft = this.viewer.drafts[index];
      corrections.forEach((correction) => draft.apply(correction));
      draft.saved = draft.steps[saved];
    });
    withWayHome(this.viewer).mount(this.node).renew();
  },
});
