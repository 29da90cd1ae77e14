// The first screen: a transcript is pasted, chosen or dropped, and sent to the service.

const home = document.getElementById("home");
const [form, box, fileChooser, report] = ["form", "textarea", "[type=file]", "[role=status]"].map((selector) =>
  home.querySelector(selector),
);
let request = null; // a later one takes its place
let lastFile = null; // to send again under other options

screens[""] = {
  node: home,
  enter() {
    home.querySelector("#resume").hidden = !resultScreen.exists();
    box.focus();
  },
};

function say(message, failed = false) {
  fill(report, message).classList.toggle("failed", failed);
}

async function send(body, name) {
  resultScreen.forfeited = null;
  if (!resultScreen.mayReplace()) return;
  request?.abort();
  const { signal } = (request = new AbortController());
  const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value.trim()));
  if (name) query.set("name", name);
  lastFile = body instanceof File ? body : null;
  goTo("");
  form.setAttribute("aria-busy", true);
  say(name ? `Resolving ${name}…` : "Resolving…");
  try {
    const text = await post(`v1/page/data?${query}`, body, signal);
    say("");
    resultScreen.show(text);
  } catch (error) {
    if (signal.aborted) return;
    say(error.message, true);
    if (error.message.includes("under Options")) home.querySelector("details").open = true;
  }
  form.setAttribute("aria-busy", false);
  fill(home.querySelector("#again"), lastFile && `Read ${shortened(lastFile.name, 40)} again`).hidden = !lastFile;
}

const sendFile = (file) => send(file, file.name);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (box.value.trim()) send(box.value);
  else if (lastFile) sendFile(lastFile);
  else say("There is nothing to resolve; paste a transcript, or choose a file.", true);
});
box.addEventListener("input", () => remember("text", box.value));
box.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
home.querySelector("#again").addEventListener("click", () => sendFile(lastFile));
home.querySelector("#choose").addEventListener("click", () => fileChooser.click());
home
  .querySelector("#example")
  .addEventListener("click", () => send(document.getElementById("sample").content.textContent, "example"));
fileChooser.addEventListener("change", () => {
  if (fileChooser.files.length) sendFile(fileChooser.files[0]);
  fileChooser.value = ""; // so that the same file can be chosen again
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
  if (files.length > 1) announce("That is several files; drop one at a time.");
  else sendFile(files[0]);
});
