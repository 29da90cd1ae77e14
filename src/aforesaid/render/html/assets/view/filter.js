// Narrowing the conversation and the list: to what a search finds, or to the turns about one thing.
// A filter is {turns, rows, message}, where null keeps all.

const HIGHLIGHTED_TURNS = 500;
const NO_FILTER = { turns: null, rows: null, message: "" };

// A turn matches by its words, by its speaker, or by mentioning a thing of that name.
function searched(view, words) {
  const pattern = patternOf(words, "iu");
  const turns = new Set();
  view.dialogue.turns.forEach(
    ({ speaker, text }, turn) => (pattern.test(text) || pattern.test(speaker ?? "")) && turns.add(turn),
  );
  for (const chain of view.chains) {
    if (chain && !chain.unnamed && pattern.test(chain.name))
      for (const id of chain.phrases) turns.add(view.phrases[id].span[0]);
  }
  const rows = new Set(
    view.rows.filter((row) => pattern.test(row.title) || row.phrases.some((id) => pattern.test(view.phrases[id].text))),
  );
  const found = turns.size
    ? `${counted(turns.size, "turn")} ${turns.size > 1 ? "match" : "matches"}`
    : "Nothing matches";
  return { turns, rows, pattern, message: `${found} ${quoted(words)}` };
}

// The turns that mention a chain, by itself or within a plural.
function about(view, chain) {
  const own = new Set(chain.phrases.map((id) => String(view.phrases[id].span)));
  const includes = ({ kind, targets }) => kind === "member" && targets.some((span) => own.has(String(span)));
  const turns = new Set(
    view.phrases.filter(({ span, links }) => own.has(String(span)) || links.some(includes)).map(({ span }) => span[0]),
  );
  return {
    turns,
    rows: null,
    message: `Only the ${turns.size > 1 ? counted(turns.size, "turn") : "turn"} about ${quoted(shortened(chain.name))}`,
  };
}

// Colour what a search found, which may run across several marks.
function highlight({ turns, pattern }, nodes) {
  const found = pattern ? nodes.filter((_, turn) => turns.has(turn)).slice(0, HIGHLIGHTED_TURNS) : [];
  const ranges = found.flatMap((node) => {
    const texts = spokenNodes(node);
    const pointAt = (offset) => {
      let at = 0;
      while (offset > texts[at].length) offset -= texts[at++].length;
      return [texts[at], offset];
    };
    return [
      ...texts
        .map((text) => text.data)
        .join("")
        .matchAll(new RegExp(pattern, "giu")),
    ].map((match) => {
      const [[startContainer, startOffset], [endContainer, endOffset]] = [
        pointAt(match.index),
        pointAt(match.index + match[0].length),
      ];
      return new StaticRange({ startContainer, startOffset, endContainer, endOffset });
    });
  });
  CSS.highlights?.set("found", new Highlight(...ranges));
}
