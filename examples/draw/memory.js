// The model lives in the browser's storage, which all tabs share. Each change starts from what is stored now, and can be undone.
import { loadModel } from "../../dist/evofeat.browser.js";

const [KEY, UNDO_KEY, SPOILT_KEY] = ["evofeat-drawings", "evofeat-drawings-undo", "evofeat-drawings-unreadable"];
const MOST_UNDONE = 10;

/** Null until the first example. Throws where what is stored is no model of drawings. */
export function recall(featureCount) {
  const saved = localStorage.getItem(KEY);
  const model = saved === null ? null : loadModel(saved);
  if (model !== null && (model.method !== "online-lda" || model.featureCount !== featureCount))
    throw new Error("It is of another kind.");
  return model;
}

/** Moves what could not be read out of the way, without erasing it. */
export function setAside() {
  localStorage.setItem(SPOILT_KEY, localStorage.getItem(KEY));
  localStorage.removeItem(KEY);
}

export function remember(model) {
  const before = localStorage.getItem(KEY);
  store(model && JSON.stringify(model));
  // Where storage runs short, the oldest steps go.
  for (let steps = [...earlier(), before].slice(-MOST_UNDONE); steps.length > 0; steps = steps.slice(1)) {
    try {
      return localStorage.setItem(UNDO_KEY, JSON.stringify(steps));
    } catch {
      localStorage.removeItem(UNDO_KEY);
    }
  }
}

export function canUndo() {
  return earlier().length > 0;
}

export function undo() {
  const steps = earlier();
  if (steps.length === 0) return;
  const before = steps.pop();
  localStorage.setItem(UNDO_KEY, JSON.stringify(steps));
  store(before);
}

function store(text) {
  if (text === null) localStorage.removeItem(KEY);
  else localStorage.setItem(KEY, text);
}

function earlier() {
  try {
    return [...JSON.parse(localStorage.getItem(UNDO_KEY))];
  } catch {
    return [];
  }
}
