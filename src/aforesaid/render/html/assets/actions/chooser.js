// A dialog that asks one thing: type to narrow its options, and pick one with the arrows and Enter, or a click.

const MOST_OPTIONS = 60;

// `optionsFor(typed)` gives rows that each have a `value`. The promise is of the one picked, or of undefined.
function choose({ title, hint, typed = "", optionsFor, otherwise = "Nothing matches." }) {
  const dialog = fromTemplate("chooser");
  const [input, list] = [dialog.querySelector("input"), dialog.querySelector("ul")];
  const { promise, resolve } = Promise.withResolvers();
  let options, active;

  const finish = (value) => {
    dialog.close();
    dialog.remove();
    resolve(value);
  };
  const activate = (index) => {
    active = index;
    [...list.children].forEach((node, at) => node.setAttribute("aria-selected", at === index));
    input.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
    list.children[index]?.scrollIntoView({ block: "nearest" });
  };
  const offer = () => {
    options = optionsFor(oneLine(input.value)).slice(0, MOST_OPTIONS);
    fill(
      list,
      options.map((row, at) =>
        withAttributes(element("li", `row ${row.style ?? "plain"}`, rowContent(row)), {
          id: `option-${at}`,
          role: "option",
        }),
      ),
    );
    fill(dialog.querySelector("[role=status]"), !options.length && otherwise);
    activate(0);
  };

  fill(dialog.querySelector("h2"), title);
  withAttributes(input, { placeholder: hint, "aria-label": hint, value: typed });
  input.addEventListener("input", offer);
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: options.length - 1, Enter: 0 }[event.key];
    if (step === undefined || !options.length || event.isComposing) return;
    event.preventDefault();
    if (event.key === "Enter") finish(options[active].value);
    else activate((active + step) % options.length);
  });
  list.addEventListener("click", (event) => {
    const option = options[[...list.children].indexOf(event.target.closest("li"))];
    if (option) finish(option.value);
  });
  dialog.addEventListener("close", () => finish(undefined));
  document.body.appendChild(dialog).showModal();
  input.select();
  offer();
  return promise;
}
