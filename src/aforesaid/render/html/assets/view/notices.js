// What is said above a conversation: its title, and what the reader should know.

const LISTED_TURNS = 12;
const NO_SPEAKERS =
  "No speakers were found, so “I” and “you” cannot be told apart. Turns written as “Name: text” give better links.";
const NO_SERVICE = "This file cannot rewrite: save the JSON, and open it in aforesaid’s service.";

const textIn = (value) => (typeof value === "string" ? value.trim() : "");

// Its own title, or a short first line above the speech, or else its id.
function titleOf({ id, meta }) {
  const [line] = textIn(meta.header).split("\n");
  return textIn(meta.title) || (line.length <= 80 && line) || id;
}

function noticesOf({ current, kind, warnings, rewriter, trouble }) {
  const { turns } = current.view.dialogue;
  const outdated = rewriter && !trouble ? [] : (current.source.outdated ?? []);
  return [
    ...warnings,
    kind === "resolved" && turns.length && !speakersOf(turns).length && NO_SPEAKERS,
    outdated.length && `${outdatedNotice(outdated)} ${trouble ?? NO_SERVICE}`,
  ].filter(Boolean);
}

function outdatedNotice(turns) {
  const listed = turns.slice(0, LISTED_TURNS).map((turn) => turn + 1);
  const rest = turns.length > listed.length ? ` and ${turns.length - listed.length} more` : "";
  if (turns.length === 1) return `The rewrite of turn ${listed[0]} is out of date.`;
  return `The rewrites of turns ${listed.join(", ")}${rest} are out of date.`;
}
