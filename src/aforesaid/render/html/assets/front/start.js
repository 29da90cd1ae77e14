// Bring back what the tab remembers, and show the screen of the address.

box.value = recall("text") ?? box.value;
try {
  if (recall("result")) resultScreen.load(recall("result"), JSON.parse(recall("progress")) ?? []);
} finally {
  showScreen();
}
