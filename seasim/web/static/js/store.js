// What the browser keeps between visits. The page works without it, if storage is off or full.

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`seasim ${key}`));
  } catch {
    return null;
  }
}

export function keep(key, value) {
  try {
    localStorage.setItem(`seasim ${key}`, JSON.stringify(value));
  } catch {
    // Nothing depends on it.
  }
}
