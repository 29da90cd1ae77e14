// The dialog that copies, downloads or prints.

function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  withAttributes(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// The clipboard's own interface is missing over plain HTTP, and may be refused in a frame.
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const give = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", give);
    const done = document.execCommand("copy");
    document.removeEventListener("copy", give);
    return done;
  }
}

function showDialog(id) {
  const dialog = document.body.appendChild(fromTemplate(id));
  dialog.addEventListener("close", () => dialog.remove());
  dialog.showModal();
  return dialog;
}

function openSaving(viewer) {
  const { drafts } = viewer;
  const dialog = showDialog("saving");
  const say = (message) => fill(dialog.querySelector("[role=status]"), message);
  dialog.addEventListener("click", async (event) => {
    const { action, form } = event.target.closest("button")?.dataset ?? {};
    if (action === "print") {
      dialog.close();
      print();
    }
    if (!form) return;
    await viewer.renewing;
    const { write, type, suffix, keepsAll } = EXPORTS[form];
    const outdated = form === "transcript" ? drafts.flatMap((draft) => draft.outdated).length : 0;
    const caution = outdated
      ? ` In ${counted(outdated, "turn")} the rewrite is out of date, so the words stand as they were said.`
      : "";
    if (action === "copy")
      return say(
        (await copy(write(drafts))) ? `Copied.${caution}` : "The browser refused to copy; download it instead.",
      );
    const stem = drafts.length === 1 ? shortened(drafts[0].result.id, 80).replace(/[^\p{L}\p{N} _-]+/gu, "_") : "";
    const name = (stem || "dialogues") + suffix(drafts);
    download(name, write(drafts), type);
    if (keepsAll) viewer.noteSaved();
    say(`Downloaded as ${name}.${caution}`);
  });
}
