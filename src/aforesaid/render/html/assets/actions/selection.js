// Finding a missed phrase: in the words that are selected, or by words that are typed.

const isWordy = (letter = "") => /[\p{L}\p{N}\p{M}]/u.test(letter);

// The selection as a span of whole words within one turn, or null.
function selectedSpan({ chat, view }) {
  const selection = getSelection();
  const range = selection.isCollapsed ? null : selection.getRangeAt(0);
  const nodes =
    range && chat.contains(range.commonAncestorContainer) ? spokenNodes(range.commonAncestorContainer.parentNode) : [];
  const inside = nodes.filter((node) => range.intersectsNode(node));
  const turns = new Set(inside.map((node) => Number(node.parentNode.closest(".turn").dataset.turn)));
  if (turns.size !== 1) return null;
  const [[turn], first, last] = [turns, inside[0], inside.at(-1)];
  const letters = [...view.dialogue.turns[turn].text];
  let start = offsetIn(first, first === range.startContainer ? range.startOffset : 0);
  let end = offsetIn(last, last === range.endContainer ? range.endOffset : last.length);
  while (start < end && /[\s.,;:?!]/.test(letters[start])) start++;
  while (start < end && /[\s.,;:?!]/.test(letters[end - 1])) end--;
  if (start === end) return null;
  while (isWordy(letters[start - 1]) && isWordy(letters[start])) start--;
  while (isWordy(letters[end - 1]) && isWordy(letters[end])) end++;
  return [turn, start, end];
}

// The offset in its turn of a place in a text node.
function offsetIn(node, place) {
  const { start, letters } = SPOKEN.get(node);
  let count = 0;
  for (let shown = 0; shown < place; count++) shown += shownLetter(letters[count]).length;
  return start + count;
}

// Where these whole words are said, as rows to choose from, the nearest to a turn first.
function placesOf(turns, words, near) {
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])${patternOf(words, "u").source}(?![\\p{L}\\p{N}])`, "giu");
  const found = turns.flatMap(({ text }, turn) => [...text.matchAll(pattern)].map((match) => ({ turn, match })));
  found.sort((a, b) => Math.abs(a.turn - near) - Math.abs(b.turn - near));
  return found.slice(0, MOST_OPTIONS).map(({ turn, match }) => {
    const [before, after] = [match.input.slice(0, match.index), match.input.slice(match.index + match[0].length)];
    const start = lengthOf(before);
    const title = `${start > 20 ? "…" : ""}${cut(before, -20)}[${match[0]}]${cut(after, 0, 60)}`;
    return {
      sign: "+",
      title,
      detail: dotted(turns[turn].speaker, `turn ${turn + 1}`),
      value: [turn, start, start + lengthOf(match[0])],
    };
  });
}

// Keep the conversation's button for marking under the selected words.
function followSelection(conversation) {
  const button = conversation.find(".marker");
  button.hidden = !selectedSpan(conversation);
  if (button.hidden) return;
  const [words, origin] = [getSelection().getRangeAt(0), conversation.find(".turns")].map((each) =>
    each.getBoundingClientRect(),
  );
  button.style.top = `${words.bottom - origin.top + 8}px`;
  button.style.left = `${Math.max(Math.min(words.left - origin.left, origin.width - button.offsetWidth - 8), 8)}px`;
}
