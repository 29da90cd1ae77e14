// What the tab remembers through a reload, or a visit elsewhere. It goes when the tab is closed.

const memoryKey = (name) => `aforesaid ${location.pathname} ${name}`;

// Whether there was room. If not, nothing older is left under that name.
function remember(name, text) {
  try {
    sessionStorage.removeItem(memoryKey(name));
    sessionStorage.setItem(memoryKey(name), text);
    return true;
  } catch {
    return false;
  }
}

function recall(name) {
  try {
    return sessionStorage.getItem(memoryKey(name));
  } catch {
    return null;
  }
}
