// Users' text as text, as render/escaping.py has it, and the small words of the interface.

const OBEYED = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]/gu;
const QUOTE_LENGTH = 160;

const hex = (letter, digits) => letter.charCodeAt(0).toString(16).padStart(digits, "0");
const spelledOut = (letter) =>
  letter === "\r" ? "\\r" : letter < "\u0100" ? `\\x${hex(letter, 2)}` : `\\u${hex(letter, 4)}`;
const visible = (text) => text.replace(OBEYED, spelledOut);
const oneLine = (text) => text.trim().replace(/\s+/g, " ");
const quoted = (text) => `“${oneLine(text)}”`;
const percent = (share) => `${Math.round(100 * share)}%`;
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const dotted = (...parts) => parts.filter(Boolean).join(" · ");
const patternOf = (words, flags) =>
  new RegExp(
    oneLine(words)
      .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
      .replaceAll(" ", "\\s+"),
    flags,
  );

// Offsets in a result count code points, which a string's own indices do not.
const cut = (text, start, end) => [...text].slice(start, end).join("");
const lengthOf = (text) => [...text].length;

function shortened(text, length = QUOTE_LENGTH) {
  const line = oneLine(text);
  return line.length <= length || lengthOf(line) <= length ? line : `${cut(line, 0, length - 1).trimEnd()}…`;
}

const jsonLine = (value) => `${JSON.stringify(value).replace(OBEYED, (letter) => `\\u${hex(letter, 4)}`)}\n`;

// A chat's ids may be too long for a number here, so those keep their digits.
function parsedJson(text) {
  const exact = (key, value, context) =>
    Math.abs(typeof value === "number" && value) > Number.MAX_SAFE_INTEGER ? JSON.rawJSON(context.source) : value;
  return JSON.parse(text, JSON.rawJSON && /[ :,[-]\d{16}/.test(text) ? exact : undefined);
}
