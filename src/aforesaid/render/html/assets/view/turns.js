// The conversation's elements. An update draws again only the turns that look different.

const BLOCK_TURNS = 30; // the browser lays out only the blocks of turns that are near the screen
const TURN_HEIGHT = 74; // a guess in pixels, for the others

class Turns {
  nodes = [];
  drawn = [];

  constructor(root) {
    this.root = root;
  }

  update(view) {
    const { dialogue } = view;
    const marks = marksByTurn(view);
    const speakers = speakersOf(dialogue.turns);
    const colours = new Map(
      speakers.map((speaker, at) => [
        speaker,
        view.voices?.get(speaker) ?? colour(view.voices ? COLOURS - 1 - (at % COLOURS) : at),
      ]),
    );
    dialogue.turns.forEach((turn, index) => {
      const classes = [
        colours.get(turn.speaker) ?? "plain",
        speakers.length === 2 && turn.speaker === speakers[1] && "facing", // as in a messenger
        turn.speaker !== dialogue.turns[index - 1]?.speaker && "opens",
        !speakers.length && "unnamed",
      ];
      const edits = view.edits ? view.edits[index] : [];
      const look = {
        classes,
        marks: marks.get(index) ?? [],
        edits,
        needs: view.needs?.[index],
        to: addresseesOf(dialogue, index, speakers),
      };
      const drawn = JSON.stringify(look);
      if (drawn !== this.drawn[index]) this.place(index, turnElement(turn, look));
      this.drawn[index] = drawn;
    });
  }

  place(index, node) {
    node.dataset.turn = index;
    if (this.nodes[index]) this.nodes[index].replaceWith(node);
    else (index % BLOCK_TURNS ? this.root.lastChild : this.root.appendChild(element("div", "block"))).append(node);
    this.nodes[index] = node;
  }

  // The elements of the mark on a span: several where it crosses another.
  marksAt(span) {
    return [...this.nodes[span[0]].querySelectorAll(`[data-span="${span}"]`)];
  }

  // Show these turns alone, or all for null.
  showOnly(turns) {
    this.root.classList.toggle("filtered", turns !== null);
    this.nodes.forEach((node, index) => node.classList.toggle("unmatched", turns !== null && !turns.has(index)));
    for (const block of this.root.children) {
      const shown = [...block.children].filter((node) => !node.classList.contains("unmatched")).length;
      block.classList.toggle("unmatched", !shown);
      block.style.containIntrinsicHeight = `auto ${shown * TURN_HEIGHT}px`;
    }
  }
}

// The phrases, and the other targets of links, such as sentences.
function marksByTurn({ phrases }) {
  const taken = new Set(phrases.map(({ span }) => String(span)));
  const targets = phrases.flatMap(({ links }) => links.flatMap((link) => link.targets));
  const stretches = targets.filter((span) => !taken.has(String(span)) && taken.add(String(span)));
  const marks = phrases.map(({ span, style, quiet, sign, checked }, id) => {
    return { span, id, classes: `phrase ${style}${quiet ? " quiet" : ""}`, sign: checked ? `${sign}✓` : sign };
  });
  return Map.groupBy([...stretches.map((span) => ({ span, classes: "stretch" })), ...marks], ({ span }) => span[0]);
}

function turnElement(turn, { classes, marks, edits, needs, to }) {
  const time = timeOf(turn);
  const avatar =
    turn.speaker &&
    withAttributes(element("span", "avatar"), { "aria-hidden": true, "data-sign": visible(initialsOf(turn.speaker)) });
  return element(
    "div",
    ["turn", ...classes].filter(Boolean).join(" "),
    avatar,
    element(
      "div",
      "byline",
      turn.speaker && element("bdi", "who", shortened(turn.speaker)),
      to && element("bdi", "to", to),
      time && element("time", "", time),
    ),
    marked(turn.text, marks, edits ?? []),
    !edits && element("small", "outdated", element("span", "", "Rewrite out of date"), element("i", "", "Rewriting…")),
    needs !== undefined && standAlone(turn, edits, needs),
  );
}

// Under a live turn: how it reads by itself, and whether that is enough.
function standAlone(turn, edits, needs) {
  const pieces = rewrittenPieces(turn.text, edits).map((piece, at) => (at % 2 ? element("b", "", piece) : piece));
  const verdict = needs < 0.5 ? `Stands alone · ${percent(1 - needs)}` : `Needs context · ${percent(needs)}`;
  return element(
    "div",
    "alone",
    edits.length && element("bdi", "", pieces),
    element("small", needs < 0.5 ? "" : "lacks", verdict),
  );
}
