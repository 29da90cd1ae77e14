// Making elements. Users' text enters the page only through these, as text nodes.

function fill(node, ...children) {
  const nodes = document.createDocumentFragment();
  for (const child of children.flat()) if (child) nodes.append(typeof child === "string" ? visible(child) : child);
  node.replaceChildren(nodes);
  return node;
}

function element(name, className, ...children) {
  const made = fill(document.createElement(name), ...children);
  if (className) made.className = className;
  return made;
}

function withAttributes(node, attributes) {
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  return node;
}

const svgElement = (name, attributes) =>
  withAttributes(document.createElementNS("http://www.w3.org/2000/svg", name), attributes);
const fromTemplate = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);
const isShown = (node) => node.checkVisibility();
const hasModifier = (event) => event.altKey || event.ctrlKey || event.metaKey;
const wrapped = (list, index) => list.at(index % list.length);

// A passing message, which is also read out.
function announce(message) {
  const toast = fill(document.getElementById("toast"), element("span", "", message)).firstChild;
  setTimeout(() => toast.remove(), 3000 + 40 * message.length);
}
