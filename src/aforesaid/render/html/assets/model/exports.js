// What can be taken away, in the forms that the commands write. Each takes the drafts of all the dialogues.

const FORMULA = /^(\s*[=+\-@＝＋－＠]|\t)/;
const BLANK_PAGE = document.documentElement.cloneNode(true); // as it came, before anything is drawn in it

// The pieces of a rewritten turn. Every second one is new.
function rewrittenPieces(text, edits) {
  const letters = [...text];
  const kept = (at, end) => letters.slice(edits[at - 1]?.[1] ?? 0, end).join("");
  return [...edits.flatMap(([start, , words], at) => [kept(at, start), words]), kept(edits.length)];
}

// A turn whose rewrite is out of date stands as it was said.
function transcriptOf(drafts) {
  const blocks = drafts.map(({ result, edits }) => {
    const lines = result.turns.map(
      ({ speaker, text }, turn) =>
        `${speaker ? `${speaker}: ` : ""}${rewrittenPieces(text, edits[turn] ?? []).join("")}\n`,
    );
    return (drafts.length > 1 ? `# ${result.id}\n` : "") + lines.join("");
  });
  return blocks.join("\n");
}

const jsonOf = (drafts) => drafts.map(({ result }) => jsonLine(assembled(result))).join("");

function csvOf(drafts) {
  const rows = drafts
    .flatMap(({ result }) => csvRows(assembled(result)))
    .map((row) => COLUMNS.map((column) => row[column]));
  return [COLUMNS, ...rows].map((row) => `${row.map(csvCell).join()}\n`).join("");
}

function csvRows(result) {
  const antecedents = new Map(
    result.deixis.map((link) => [link.mention, link.antecedent.map(({ text }) => text).join(" ")]),
  );
  const anchors = new Map(result.bridging.map((link) => [link.mention, result.mentions[link.anchor]]));
  return result.mentions.map((mention) => {
    const [turn, entity, anchor] = [
      result.turns[mention.turn],
      result.entities[mention.entity],
      anchors.get(mention.id),
    ];
    return {
      ...mention,
      dialogue: result.id,
      speaker: turn.speaker,
      start_time: turn.start_time,
      mention: mention.id,
      entity_name: entity?.name,
      entity_type: entity?.type,
      members: entity?.members.join(" "),
      antecedent: antecedents.get(mention.id),
      anchor: anchor?.id,
      anchor_text: anchor?.text,
    };
  });
}

// An apostrophe goes before what a spreadsheet would run as a formula.
function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  const text = visible(value).replace(FORMULA, "'$&");
  return /[",\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

// This page again, with the corrected results in it and without what needs a service.
function pageOf(drafts) {
  const page = BLANK_PAGE.cloneNode(true);
  const policy = page.querySelector("[http-equiv]");
  for (const served of page.querySelectorAll("[data-served]")) served.remove();
  policy.content = policy.dataset.alone ?? policy.content;
  delete policy.dataset.alone;
  page.querySelector("#data").textContent = jsonLine({ dialogues: drafts }).replaceAll("<", "\\u003c");
  page.querySelector("noscript").textContent = element("pre", "", transcriptOf(drafts)).outerHTML; // it is written out raw
  return `<!DOCTYPE html>\n${page.outerHTML}\n`;
}

const EXPORTS = {
  transcript: { write: transcriptOf, type: "text/plain", suffix: () => "-rewritten.txt" },
  json: {
    write: jsonOf,
    type: "application/json",
    suffix: (drafts) => (drafts.length > 1 ? ".jsonl" : ".json"),
    keepsAll: true,
  },
  csv: { write: csvOf, type: "text/csv", suffix: () => ".csv" },
  page: { write: pageOf, type: "text/html", suffix: () => ".html", keepsAll: true },
};
