// The bar: which dialogue is open, and the switches. A dialogue is set up only when it is first opened.

const sections = [...document.querySelectorAll(".dialogue")];
const conversations = [];
let open = null;

function openDialogue(index) {
  if (open) open.section.hidden = true;
  sections[index].hidden = false;
  open = conversations[index] ??= new Conversation(sections[index]);
  open.refresh();
  document.querySelector(".summary").textContent = open.data.summary;
}

for (const input of document.querySelectorAll(".switch input")) {
  const apply = () => {
    document.body.classList.toggle(input.name, input.checked);
    open?.refresh();
  };
  input.addEventListener("change", apply);
  addEventListener("pageshow", apply); // a browser may restore the switches on going back
}
document.querySelector("select")?.addEventListener("change", (event) => openDialogue(event.target.selectedIndex));
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && open?.marks) open.pin(null);
});
if (sections.length) openDialogue(0);
