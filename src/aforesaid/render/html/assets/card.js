// The card that says in words what is lit. Users' text enters it only as text nodes.

function element(name, className, ...children) {
  const made = document.createElement(name);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

// Where in the dialogue a chain's phrases fall.
function timeline(data, chain, phrase) {
  const x = (turn) => Math.round((300 * turn) / Math.max(data.turns - 1, 1));
  const places = new Set(chain.phrases.map((id) => x(data.phrases[id].turn)));
  const svg = svgElement("svg", { viewBox: "0 0 300 18", preserveAspectRatio: "none", "aria-hidden": true });
  svg.append(
    svgElement("path", { class: "track", d: "M0 9H300" }),
    svgElement("path", { d: [...places].map((place) => `M${place} 5V13`).join("") }),
    svgElement("path", { class: "here", d: `M${x(phrase.turn)} 2V16` }),
  );
  return svg;
}

// The card's buttons are no tab stops: the keys that they stand for work in the conversation.
function cardButton(className, ...children) {
  return Object.assign(element("button", className, ...children), { tabIndex: -1 });
}

function stepButton(sign, label, step) {
  const button = cardButton("", sign);
  button.setAttribute("aria-label", label);
  button.dataset.step = step;
  return button;
}

function linkLine(link) {
  const words = [element("b", "", link.label), " ", element("bdi", "", link.quote)];
  if (!link.to.length) return element("p", link.kind, ...words);
  const button = cardButton("follow", ...words);
  button.dataset.to = link.to[0];
  return element("p", link.kind, button);
}

function fillCard(facts, data, id) {
  const phrase = data.phrases[id];
  const chain = data.chains[phrase.chain];
  const named = chain && chain.name.toLowerCase() !== phrase.text.toLowerCase();
  const title = element("h3", "", element("bdi", "", phrase.text));
  if (named) title.append(" \u2192 ", element("bdi", "", chain.name));
  const alone = chain?.phrases.length === 1 && !phrase.links.length;
  const about = [chain?.about, alone && "mentioned once", phrase.note].filter(Boolean);
  const lines = phrase.links.map(linkLine);
  if (chain?.wordings) lines.push(element("p", "", element("b", "", "Also"), " ", element("bdi", "", chain.wordings)));
  if (about.length) lines.push(element("p", "about", about.join(" \u00b7 ")));
  facts.className = `facts ${chain?.style ?? "plain"}`;
  facts.replaceChildren(title, element("div", "lines", ...lines));
  if (chain?.phrases.length > 1) {
    const place = `${chain.phrases.indexOf(id) + 1} of ${chain.phrases.length}`;
    const buttons = [stepButton("\u2191", "Previous mention", -1), stepButton("\u2193", "Next mention", 1)];
    facts.append(element("div", "steps", place, timeline(data, chain, phrase), ...buttons));
  }
}
