import { AutoClassifier } from "../../dist/evofeat.browser.js";
import { createPad } from "./pad.js";

/** Each row is a list of [x, y] points, of any length. */
const series = { interleaved: true, length: 48 };

const [canvas, output, list, form, undo, note] = ["canvas", "output", "ul", "form", "#undo", "#note"].map((name) =>
  document.querySelector(name),
);
const examples = [];
const buttons = new Map();
/** Null until two gestures have an example. */
let model = null;
/** The last stroke, or null. */
let path = null;
let fitting = new AbortController();

// A new stroke takes the place of the last. This listener runs before the pad's own.
canvas.addEventListener("pointerdown", () => pad.clear());
const pad = createPad(canvas, ([stroke]) => {
  path = stroke?.length > 1 ? centred(stroke) : null;
  showGuess();
});

/** Where a stroke was made, and how large, say nothing of its gesture. */
function centred(stroke) {
  const [xs, ys] = [0, 1].map((axis) => stroke.map((point) => point[axis]));
  const middle = (values) => (Math.min(...values) + Math.max(...values)) / 2;
  const [x0, y0] = [middle(xs), middle(ys)];
  const size = Math.max(1, Math.max(...xs) - x0, Math.max(...ys) - y0);
  return stroke.map(([x, y]) => [(x - x0) / size, (y - y0) / size]);
}

function showGuess() {
  if (path === null) output.value = "Make a gesture";
  else if (model === null) output.value = "What is this?";
  else {
    const { label, probability } = model.classify(path);
    output.value = `${label}, ${Math.round(100 * probability)}%`;
  }
}

function teach(label) {
  if (path === null) {
    note.textContent = "Make a gesture first.";
    return;
  }
  examples.push({ path, label });
  form.reset();
  pad.clear();
  offer(label);
  learn();
}

async function learn() {
  fitting.abort();
  fitting = new AbortController();
  const { signal } = fitting;
  const labels = examples.map(({ label }) => label);
  for (const [label, button] of buttons)
    button.textContent = `This is “${label}” (${labels.filter((own) => own === label).length} seen)`;
  undo.disabled = examples.length === 0;
  note.textContent = "Learning…";
  try {
    const paths = examples.map((example) => example.path);
    model =
      new Set(labels).size < 2
        ? null
        : await new AutoClassifier({ representations: ["series"] }).fit(paths, labels, { series, signal });
    note.textContent = model === null ? "Teach it a second gesture." : `Learned from ${examples.length} examples.`;
  } catch (error) {
    if (signal.aborted) return;
    model = null;
    note.textContent = error.message;
  }
  showGuess();
}

function offer(label) {
  if (buttons.has(label)) return;
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "teach",
    textContent: `This is “${label}” (0 seen)`,
  });
  button.addEventListener("click", () => teach(label));
  buttons.set(label, button);
  list.appendChild(document.createElement("li")).append(button);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const name = form.querySelector("input").value.trim();
  teach([...buttons.keys()].find((label) => label.toLowerCase() === name.toLowerCase()) ?? name);
});
undo.addEventListener("click", () => {
  examples.pop();
  learn();
});
for (const label of ["clockwise", "anticlockwise", "tick"]) offer(label);
showGuess();
