// Curves between marks, drawn over the conversation.

// Of a mark that runs over several lines, the line that faces the other mark.
function facingBox(mark, other) {
  const boxes = [...mark.getClientRects()];
  const follows = mark.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING;
  return follows ? boxes.at(-1) : boxes[0];
}

// A path from one mark to another, and its arrowhead. Marks on one line are joined by an arch above it.
function curve(from, to, origin) {
  const [a, b] = [facingBox(from, to), facingBox(to, from)];
  if (!a || !b) return null;
  const gap = 3;
  const level = Math.abs(a.top - b.top) < a.height / 2;
  const descends = level || b.top > a.top;
  const x1 = (a.left + a.right) / 2 - origin.left;
  const x2 = (b.left + b.right) / 2 - origin.left;
  const y1 = (descends && !level ? a.bottom + gap : a.top - gap) - origin.top;
  const y2 = (descends ? b.top - gap : b.bottom + gap) - origin.top;
  const way = descends ? 1 : -1;
  const bend = level ? Math.min(12 + Math.abs(x2 - x1) / 12, 40) : Math.min(Math.max(Math.abs(y2 - y1) * 0.6, 14), 90);
  return {
    line: `M${x1} ${y1}C${x1} ${y1 + (level ? -bend : way * bend)} ${x2} ${y2 - way * bend} ${x2} ${y2}`,
    head: `M${x2 - 4} ${y2 - way * 5}L${x2} ${y2}L${x2 + 4} ${y2 - way * 5}`,
  };
}

// Each arrow is {from, to, kind, style}. A "link" has a head; a "thread" joins neighbours in a chain.
function drawArrows(svg, arrows) {
  const origin = svg.getBoundingClientRect();
  const paths = arrows.flatMap(({ from, to, kind, style }) => {
    const shape = from.contains(to) || to.contains(from) ? null : curve(from, to, origin);
    if (!shape) return [];
    const line = svgElement("path", { class: `${kind} ${style}`, d: shape.line });
    return kind === "link" ? [line, svgElement("path", { class: style, d: shape.head })] : [line];
  });
  svg.replaceChildren(...paths);
}
