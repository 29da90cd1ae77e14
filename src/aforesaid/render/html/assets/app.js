// Sends a pasted or dropped transcript to the service, and frames the page that comes back.

const find = (selector) => document.querySelector(selector);
const [form, box, chooser, token, frame] = ["form", "textarea", "[type=file]", "#token input", "iframe"].map(find);
let waitingFile = null; // a file that was refused for want of the token, to send again with it

function say(message, failed = false) {
  find("#status").textContent = message;
  find("#status").classList.toggle("failed", failed);
}

function showPage(shown) {
  find("main").hidden = shown;
  find(".bar").hidden = frame.hidden = !shown;
  (shown ? frame : box).focus();
}

function authorisation() {
  const bytes = new TextEncoder().encode(token.value.trim()); // a header holds bytes, not characters
  return bytes.length ? { Authorization: `Bearer ${String.fromCharCode(...bytes)}` } : {};
}

async function send(file) {
  if (form.getAttribute("aria-busy") === "true") return;
  if (!file && !box.value.trim()) return say("There is nothing to resolve; paste a transcript, or choose a file.", true);
  form.setAttribute("aria-busy", true);
  say(file ? `Resolving ${file.name}\u2026` : "Resolving\u2026");
  waitingFile = null;
  try {
    const query = file ? `?${new URLSearchParams({ name: file.name })}` : "";
    const answer = await fetch(`v1/page${query}`, { method: "POST", body: file ?? box.value, headers: authorisation() });
    if (answer.ok) {
      frame.srcdoc = await answer.text();
      say("");
      showPage(true);
    } else if (answer.status === 401) {
      waitingFile = file;
      find("#token").hidden = false;
      token.select();
      say(token.value ? "The token is wrong; enter it again." : "This service needs its token; enter it above.", true);
    } else {
      const problem = await answer.json().catch(() => null); // a proxy's refusal is not JSON
      say(problem?.error ?? `The service answered with status ${answer.status}; try again.`, true);
    }
  } catch {
    say(`The service did not answer${file ? `, or ${file.name} cannot be read` : ""}; check, and try again.`, true);
  } finally {
    form.setAttribute("aria-busy", false);
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  send(waitingFile);
});
box.addEventListener("input", () => (waitingFile = null));
box.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
find("#back").addEventListener("click", () => showPage(false));
find("#choose").addEventListener("click", () => chooser.click());
find("#example").addEventListener("click", () => {
  box.value = find("template").content.textContent;
  send(null);
});
chooser.addEventListener("change", () => {
  if (chooser.files.length) send(chooser.files[0]);
  chooser.value = ""; // so that the same file can be chosen again
});

document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
document.addEventListener("drop", (event) => {
  const { files } = event.dataTransfer;
  document.body.classList.remove("dropping");
  if (!files.length) return;
  event.preventDefault();
  showPage(false);
  if (files.length > 1) say("That is several files; drop one at a time.", true);
  else send(files[0]);
});
