// The card that says in words what is lit, and offers what can be done about it.

const CARD_WORDINGS = 12;

// The viewer runs a button's command, and the same for its key.
function commandButton(command, key, label, className = "") {
  const shortcut = withAttributes(element("kbd", "", key), { "aria-hidden": true });
  const button = element("button", className, element("span", "", label), shortcut);
  return withAttributes(button, { type: "button", "data-command": command, "aria-keyshortcuts": key });
}

// Where in the dialogue a chain's phrases fall.
function timeline(view, chain, phrase) {
  const x = ({ span }) => Math.round((300 * span[0]) / Math.max(view.dialogue.turns.length - 1, 1));
  const places = new Set(chain.phrases.map((id) => x(view.phrases[id])));
  const svg = svgElement("svg", { viewBox: "0 0 300 18", preserveAspectRatio: "none", "aria-hidden": true });
  return fill(
    svg,
    svgElement("path", { class: "track", d: "M0 9H300" }),
    svgElement("path", { d: [...places].map((place) => `M${place} 5V13`).join("") }),
    svgElement("path", { class: "here", d: `M${x(phrase)} 2V16` }),
  );
}

// These buttons and those of links are no tab stops: the arrows and Enter do the same in the conversation.
function steps(view, chain, id) {
  const button = (sign, label, step) =>
    withAttributes(element("button", "", sign), { "aria-label": label, "data-step": step, tabindex: -1 });
  const place = `${chain.phrases.indexOf(id) + 1} of ${chain.phrases.length}`;
  return element(
    "div",
    "steps",
    place,
    timeline(view, chain, view.phrases[id]),
    button("↑", "Previous mention", -1),
    button("↓", "Next mention", 1),
  );
}

function linkLine({ kind, label, quote, targets }) {
  const words = [element("b", "", label), " ", element("bdi", "", quote)];
  if (!targets.length) return element("p", kind, words);
  return element(
    "p",
    kind,
    withAttributes(element("button", "follow", words), { "data-to": targets[0], tabindex: -1 }),
  );
}

function sourceLine({ dialogue }, { span: [index] }, ...more) {
  const turn = dialogue.turns[index];
  const who = [turn.speaker && shortened(turn.speaker), addresseesOf(dialogue, index, speakersOf(dialogue.turns))]
    .filter(Boolean)
    .join(" ");
  return element("p", "about", dotted(who && `Said by ${who}`, timeOf(turn), `turn ${index + 1}`, ...more));
}

function factsOf(view, id) {
  const phrase = view.phrases[id];
  const chain = view.chains[phrase.chain];
  const isAnswer = chain && !chain.unnamed && chain.name.toLowerCase() !== phrase.text.toLowerCase();
  const others = chain?.wordings?.filter((text) => text.toLowerCase() !== phrase.text.toLowerCase()) ?? [];
  const lone =
    !phrase.links.length && (chain?.unnamed ? "never named" : chain?.phrases.length === 1 && "mentioned once");
  const about = dotted(phrase.note, chain?.about, lone);
  return [
    element(
      "h3",
      "",
      element("bdi", "", oneLine(phrase.text)),
      isAnswer && [" → ", element("bdi", "", oneLine(chain.name))],
    ),
    sourceLine(view, phrase),
    phrase.about && element("p", "", phrase.about),
    ...phrase.links.map(linkLine),
    others.length &&
      element(
        "p",
        "",
        element("b", "", "Other words for this:"),
        " ",
        element(
          "bdi",
          "",
          others
            .slice(0, CARD_WORDINGS)
            .map((text) => quoted(shortened(text)))
            .join(", "),
        ),
      ),
    about && element("p", "about", about),
    chain?.phrases.length > 1 && steps(view, chain, id),
  ];
}

function offersFor(view, id, isEditable) {
  const hasChain = Boolean(view.chains[view.phrases[id].chain]);
  const only = hasChain && commandButton("only", "O", "Only its turns");
  if (!isEditable) return element("div", "offers", only);
  const forPhrase = [
    commandButton("confirm", "Y", "Confirm", "primary"),
    commandButton("change", "C", "Move to…"),
    commandButton("fresh", "N", "New entity"),
    commandButton("nothing", "X", "Refers to nothing"),
  ];
  const forEntity = hasChain && [commandButton("rename", "R", "Rename…"), commandButton("merge", "M", "Merge…"), only];
  return [element("div", "offers", forPhrase), forEntity && element("div", "offers lesser", forEntity)];
}
