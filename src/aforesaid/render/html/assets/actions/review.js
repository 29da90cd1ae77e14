// Stepping through a dialogue's unchecked links, the least confident first, with a key for each answer.

const QUICK_ANSWERS = 4;

class Review {
  skipped = new Set();

  constructor(conversation) {
    this.conversation = conversation;
  }

  get waiting() {
    return doubtful(this.conversation.source.result).filter((id) => !this.skipped.has(id));
  }

  alternatives(id) {
    const { result } = this.conversation.source;
    return candidatesFor(result, result.mentions[id]).filter(isNamed).slice(0, QUICK_ANSWERS);
  }

  card(id) {
    const { view } = this.conversation;
    const phrase = view.phrases[id];
    const others = this.alternatives(id).map((entity, at) =>
      commandButton(`answer${at + 1}`, String(at + 1), `No: ${shortened(entity.name, 60)}`),
    );
    const rest = [
      commandButton("change", "C", "Another…"),
      commandButton("fresh", "N", "New entity"),
      commandButton("nothing", "X", "Refers to nothing"),
      commandButton("skip", "S", "Skip"),
    ];
    return [
      element(
        "div",
        "progress",
        element("span", "", `Review · ${this.waiting.length.toLocaleString("en")} left`),
        commandButton("review", "Esc", "Finish"),
      ),
      element("h3", "", questionAbout(view, id)),
      sourceLine(view, phrase),
      ...phrase.links.map(linkLine),
      phrase.note && element("p", "about", phrase.note),
      element("div", "offers answers", commandButton("confirm", "Y", "Yes", "primary"), others),
      element("div", "offers", rest),
    ];
  }
}

function questionAbout(view, id) {
  const { text, chain: entity, links } = view.phrases[id];
  const [words, chain] = [quoted(text), view.chains[entity]];
  if (links[0]?.kind === "deixis") return `Does ${words} stand for something said?`;
  if (!chain) return `Does ${words} refer to nothing?`;
  if (!chain.unnamed) return `Does ${words} mean ${quoted(chain.name)}?`;
  const earlier = view.phrases[chain.phrases[chain.phrases.indexOf(id) - 1]];
  return earlier
    ? `Is ${words} the same as ${quoted(earlier.text)} in turn ${earlier.span[0] + 1}?`
    : `Is ${words} something not mentioned before?`;
}
