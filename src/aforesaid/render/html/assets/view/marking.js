// One turn's text as elements, with one round each marked range and both versions of what is rewritten.

const SPOKEN = new WeakMap(); // for a text node of the turn as it was said: its offset there, and its letters

const shownLetter = (letter) => (letter === "\r" ? "" : visible(letter));

// A mark is {span, id, classes, sign}. Elements must nest, so of two that cross, the later is written in pieces.
function marked(text, marks, edits) {
  const letters = [...text];
  const starting = Map.groupBy(
    marks.toSorted((a, b) => bySpan(a.span, b.span)),
    ({ span }) => span[1],
  );
  const inserted = Map.groupBy(edits, ([start]) => start);
  const isReplaced = (place) => edits.some(([start, end]) => start <= place && place < end);
  const bounds = [...marks.flatMap(({ span }) => span.slice(1)), ...edits.flatMap((edit) => edit.slice(0, 2))];
  const places = [...new Set([0, letters.length, ...bounds])].sort((a, b) => a - b);
  const root = withAttributes(element("p", "said"), { dir: "auto" });
  const unclosed = [];
  const inner = () => unclosed.at(-1)?.node ?? root;

  const open = (mark) => {
    const [, start, end] = mark.span;
    const swallowed = edits.some((edit) => edit[0] < start && start < edit[1] && end <= edit[1]);
    const node = withAttributes(element("span", mark.classes + (swallowed ? " old" : "")), { "data-span": mark.span });
    if (mark.id !== undefined) node.dataset.id = mark.id;
    unclosed.push({ mark, node: inner().appendChild(node) });
  };
  const close = (place) => {
    const interrupted = [];
    while (unclosed.some(({ mark }) => mark.span[2] <= place)) {
      const { mark, node } = unclosed.pop();
      if (mark.span[2] > place) interrupted.unshift(mark);
      else if (mark.sign) node.append(withAttributes(element("sub"), { "data-sign": mark.sign }));
    }
    interrupted.forEach(open);
  };

  places.forEach((place, at) => {
    close(place);
    starting.get(place)?.forEach(open);
    close(place); // the marks of no width
    for (const [, , words] of inserted.get(place) ?? []) if (words) inner().append(element("ins", "", words));
    const own = letters.slice(place, places[at + 1]);
    if (!own.length) return;
    const words = new Text(visible(own.join("").replaceAll("\r", "")));
    SPOKEN.set(words, { start: place, letters: own });
    inner().append(isReplaced(place) ? element("span", "old", words) : words);
  });
  return root;
}

function spokenNodes(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) if (SPOKEN.has(walker.currentNode)) nodes.push(walker.currentNode);
  return nodes;
}
