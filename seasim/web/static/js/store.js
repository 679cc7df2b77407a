// Preferences that the browser keeps. If its storage is off or full, they last for this visit.

const thisVisit = new Map();

export function recall(key) {
  try {
    return thisVisit.get(key) ?? JSON.parse(localStorage.getItem(`seasim ${key}`));
  } catch {
    return null;
  }
}

export function keep(key, value) {
  thisVisit.set(key, value);
  try {
    localStorage.setItem(`seasim ${key}`, JSON.stringify(value));
  } catch {
    // It is still remembered above.
  }
}
