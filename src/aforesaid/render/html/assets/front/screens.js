// The front page's three screens. Each has an address, so that Back and Forward go between them.

const screens = {}; // by hash: {node, enter, exists}

function showScreen() {
  const asked = screens[location.hash];
  const shown = asked && (asked.exists?.() ?? true) ? asked : screens[""];
  for (const screen of Object.values(screens)) screen.node.hidden = screen !== shown;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  fill(document.getElementById("toast"));
  document.title = "aforesaid";
  shown.enter();
}

function goTo(hash) {
  if (location.hash !== hash) history.pushState(null, "", hash || location.pathname + location.search);
  showScreen();
}

function withWayHome(viewer) {
  viewer.find(".bar").prepend(fromTemplate("way-home"));
  return viewer;
}

addEventListener("popstate", showScreen);
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link || hasModifier(event)) return;
  event.preventDefault();
  goTo(link.hash);
});
