// The whole of a page: its bar, its notices, and the dialogue that is open. One is drawn when it is first needed.

const KEYS = {
  ...{ y: "confirm", c: "change", n: "fresh", x: "nothing", r: "rename", m: "merge", a: "mark", u: "undo" },
  ...{ v: "review", s: "skip", 1: "answer1", 2: "answer2", 3: "answer3", 4: "answer4" },
  ...{ o: "only", "/": "search", "?": "help", escape: "clear" },
};
const CONTROL_KEYS = { z: "undo", y: "redo", s: "save" };

class Viewer {
  conversations = [];
  switches = {};

  // `data` has `dialogues` to correct or `views` to read. `kind` is "resolved", "compared" or "live". Where a service
  // is behind the page, `rewriter` gives the edits of a result, and `changed` is told of each correction.
  constructor(data, { kind = data.views ? "compared" : "resolved", rewriter, changed } = {}) {
    Object.assign(this, { kind, rewriter, changed, warnings: data.warnings ?? [], root: fromTemplate("viewer") });
    this.drafts = (data.dialogues ?? []).map((dialogue) => new Draft(dialogue));
    this.sources = data.views?.map((view) => ({ view, result: view.dialogue })) ?? this.drafts;
    this.root.dataset.kind = kind;
    const picker = fill(
      this.find("select"),
      this.sources.map(({ result }) =>
        element("option", "", shortened(dotted(...new Set([result.id, titleOf(result)])))),
      ),
    );
    picker.hidden = this.sources.length < 2;
    picker.addEventListener("change", () => this.open(picker.selectedIndex));
    for (const input of this.root.querySelectorAll(".switch input"))
      input.addEventListener("change", () => this.flip(input.name, input.checked));
    this.root.addEventListener("click", (event) =>
      this.commands[event.target.closest("[data-command]")?.dataset.command]?.(),
    );
    this.root.addEventListener(
      "mousedown",
      (event) => event.target.closest("[data-command=mark]") && event.preventDefault(),
    ); // keeps the selection
    this.listenToWindow();
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  listenToWindow() {
    this.life = new AbortController();
    const options = { signal: this.life.signal };
    const drawAll = () => this.sources.forEach((_, index) => this.conversationAt(index));
    document.addEventListener("keydown", (event) => isShown(this.root) && this.onKey(event), options);
    document.addEventListener(
      "selectionchange",
      () => this.current?.isEditable && followSelection(this.current),
      options,
    );
    addEventListener("beforeunload", (event) => this.isUnsaved && event.preventDefault(), options);
    addEventListener("beforeprint", drawAll, options);
    matchMedia("print").addEventListener("change", drawAll, options);
  }

  mount(parent) {
    parent.append(this.root);
    if (this.sources.length) this.open(0);
    else fill(this.find("h1"), "0 dialogues");
    return this;
  }

  remove() {
    this.life.abort();
    this.root.remove();
  }

  get isUnsaved() {
    return this.drafts.some((draft) => draft.isUnsaved);
  }

  noteSaved() {
    for (const draft of this.drafts) draft.saved = draft.step;
    this.describe();
    this.changed?.();
  }

  conversationAt(index) {
    if (!this.conversations[index]) {
      const { result } = this.sources[index];
      const { section } = (this.conversations[index] = new Conversation(this.sources[index], {
        switches: this.switches,
        isEditable: this.kind === "resolved",
      }));
      const header = textIn(result.meta.header);
      fill(
        section.querySelector(".preface"),
        header
          .split("\n")
          .filter((line, at) => at || line !== titleOf(result))
          .join("\n"),
      );
      fill(section.querySelector(".afterword"), textIn(result.meta.footer));
      withAttributes(section, { "aria-label": visible(shortened(titleOf(result))), hidden: "" });
      this.find("main").insertBefore(
        section,
        this.conversations.find((other, at) => other && at > index)?.section ?? null,
      );
    }
    return this.conversations[index];
  }

  open(index) {
    if (this.current) this.current.section.hidden = true;
    this.current = this.conversationAt(index);
    this.current.section.hidden = false;
    this.corrector = this.current.isEditable ? new Corrector(this.current, () => this.update()) : null;
    this.current.refresh();
    this.describe();
  }

  flip(name, isOn) {
    this.switches[name] = this.find(`[name=${name}]`).checked = isOn;
    this.root.classList.toggle(name, isOn);
    this.current?.refresh();
  }

  get commands() {
    const { current } = this;
    if (!current) return {};
    const topic = current.view.phrases[current.pinned]?.chain ?? null;
    const narrow = (chain) => {
      current.narrow("", chain);
      current.focus();
    };
    const clear = () => {
      if (current.review) this.corrector.toggleReview();
      else if (current.filter !== NO_FILTER) narrow(null);
      else current.pin(null);
    };
    return {
      ...this.corrector?.commands,
      clear,
      widen: () => narrow(null),
      only: () => topic !== null && narrow(topic === current.topic ? null : topic),
      more: () => this.flip("everything", true),
      search: () => current.search.select(),
      help: () => (showDialog("help").dataset.kind = this.kind),
      save: this.drafts.length && (() => openSaving(this)),
    };
  }

  onKey(event) {
    const key = event.key?.toLowerCase(); // a field that the browser fills in sends none
    const isTyping = event.target.matches("input:not([type=checkbox]), textarea, select");
    if (event.defaultPrevented || event.altKey || !this.current || document.querySelector("dialog[open]")) return;
    if (isTyping && !(key === "escape" && event.target === this.current.search)) return;
    const name = !hasModifier(event) ? KEYS[key] : key === "z" && event.shiftKey ? "redo" : CONTROL_KEYS[key];
    const enter = /^arrow(left|right)$/.test(key) && !hasModifier(event) && (() => this.current.focus());
    const command = this.commands[name] || enter;
    if (!command) return;
    event.preventDefault();
    if (!event.repeat || name === "undo" || name === "redo") command();
  }

  // Call when the open dialogue's draft has changed.
  update() {
    this.current.update();
    this.renew();
    this.changed?.();
  }

  // Ask the service for the rewrites that are out of date, one request at a time.
  renew() {
    const renewAll = async () => {
      for (const [index, draft] of this.drafts.entries()) {
        if (!draft.outdated.length) continue;
        await draft.renew(this.rewriter);
        this.conversations[index]?.update();
      }
    };
    this.trouble = null;
    if (this.rewriter) {
      this.renewing = Promise.resolve(this.renewing)
        .then(renewAll)
        .catch((error) => {
          this.trouble = error.message;
          this.describe();
        });
    }
    this.describe();
  }

  // The bar and the notices.
  describe() {
    const { view, source, review } = this.current;
    const checked = view.phrases.filter((phrase) => phrase.checked).length;
    const title = shortened(titleOf(view.dialogue));
    fill(this.find("h1"), title);
    fill(this.find(".summary"), dotted(...view.summary, checked && `${checked.toLocaleString("en")} checked`));
    if (isShown(this.root)) document.title = visible(`${this.isUnsaved ? "• " : ""}${title} · aforesaid`);
    this.find("[data-command=review]").setAttribute("aria-pressed", Boolean(review));
    this.find("[data-command=undo]").setAttribute("aria-disabled", !(source.steps?.length > 1));
    this.find("[data-command=redo]").setAttribute("aria-disabled", !source.undone?.length);
    this.root.classList.toggle("unsaved", this.isUnsaved);
    this.root.classList.toggle("renewable", Boolean(this.rewriter) && !this.trouble);
    const notices = noticesOf(this);
    if (String(notices) !== String(this.noticed))
      fill(
        this.find(".notices"),
        notices.map((text) => element("p", "", text)),
      );
    this.noticed = notices;
  }
}
