// Open the results that the page holds. The service's front page holds none.

const held = document.getElementById("data").textContent;
if (held) {
  new Viewer(parsedJson(held)).mount(document.body);
  // A browser would open a dropped file in place of the page.
  for (const type of ["dragover", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") announce("This file cannot resolve another; drop it on aforesaid’s service.");
    });
  }
}
