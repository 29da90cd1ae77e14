// Asking the service: requests, the token, and its messages in the page's own terms.

const OPTION_LABELS = {
  format: "Format",
  encoding: "Encoding",
  speaker_column: "Speaker column",
  text_column: "Text column",
  id_column: "Dialogue column",
};

let token = ""; // never stored

const tokenBytes = () => [...new TextEncoder().encode(token)].map((byte) => String.fromCharCode(byte));

// The service names an option as a query and a limit by its flag. Here one is a field, and the other out of reach.
function inPageWords(message) {
  const field = (_, option, value) =>
    `${quoted(OPTION_LABELS[option] + (value === "NAME" ? "" : `: ${value}`))} under Options`;
  return message
    .replace(/\/v1\/page\?(format|encoding|\w+_column)=([\w-]+)/g, field)
    .replace(/--from$/, () => field("", "format", "NAME"))
    .replace(/, or raise --[\w-]+$/, "");
}

// Whether a token was entered.
function askToken() {
  const dialog = showDialog("token");
  fill(
    dialog.querySelector("[role=status]"),
    token ? "The token is wrong; enter it again." : "This service needs its token.",
  );
  const { promise, resolve } = Promise.withResolvers();
  dialog.addEventListener("close", () => {
    if (dialog.returnValue) token = dialog.querySelector("input").value.trim();
    resolve(Boolean(dialog.returnValue));
  });
  return promise;
}

// The text of the answer. Whatever goes wrong is an Error whose message can be shown.
async function post(path, body, signal) {
  let answer, text;
  try {
    const headers = token ? { Authorization: `Bearer ${tokenBytes().join("")}` } : {}; // a header holds bytes
    answer = await fetch(path, { method: "POST", body, headers, signal });
    text = await answer.text();
  } catch {
    throw new Error(
      `The service did not answer${body instanceof File ? `, or ${body.name} cannot be read` : ""}; check, and try again.`,
    );
  }
  if (answer.ok) return text;
  if (answer.status === 401) {
    if (await askToken()) return post(path, body, signal);
    throw new Error("This service needs its token.");
  }
  const isOurs = answer.headers.get("Content-Type") === "application/json"; // a proxy's refusal is not
  throw new Error(
    inPageWords((isOurs && JSON.parse(text).error) || `The service answered with status ${answer.status}; try again.`),
  );
}

const rewriteOnService = async (result) => JSON.parse(await post("v1/page/edits", jsonLine(result))).edits;
