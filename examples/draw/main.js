import { loadModel, OnlineLDA } from "../../dist/evofeat.browser.js";
import { describe } from "./features.js";
import { createPad } from "./pad.js";

const STORAGE_KEY = "evofeat-drawings";
const SUGGESTIONS = ["circle", "triangle", "zigzag"];
/** Up to this share of drawings of known shapes may be called unknown. */
const REJECT = 0.1;

const [output, list, form, note] = ["output", "ul", "form", "#note"].map((name) => document.querySelector(name));
const saved = localStorage.getItem(STORAGE_KEY);
/** Null until the first example. */
let model = saved === null ? null : loadModel(saved);
/** The present drawing as numbers, or null. */
let row = null;
/** Each shape's probability bar, by label. */
const bars = new Map();

const pad = createPad(document.querySelector("canvas"), (strokes) => {
  row = describe(strokes);
  showGuess();
});

function showGuess() {
  const answer = model && row && model.classify(row, { reject: REJECT });
  if (row === null) output.value = "Draw a shape";
  else if (answer === null) output.value = "What is this?";
  else if (answer.label === null) output.value = "I don't know this shape";
  // Until some shape has two examples, the model warns that its probabilities are a guess.
  else if (model.warnings.length > 0) output.value = `${answer.label}, perhaps`;
  else output.value = `${answer.label}, ${Math.round(100 * answer.probability)}%`;
  // Probabilities only compare the known shapes, so they would mislead beside "I don't know".
  const ranking = answer?.label ? answer.ranking : [];
  for (const [label, bar] of bars) bar.value = ranking.find((entry) => entry.label === label)?.probability ?? 0;
}

async function teach(label) {
  if (row === null) {
    note.textContent = "Draw something first.";
    return;
  }
  keep(model === null ? await new OnlineLDA().fit([row], [label]) : model.withExamples([row], [label]));
  note.textContent = `Learned one more ${label}.`;
  form.reset();
  pad.clear();
}

function forget(label) {
  keep(model.classes.length > 1 ? model.withoutClasses([label]) : null);
  note.textContent = `Forgot ${label}.`;
}

function keep(next) {
  model = next;
  if (model === null) localStorage.removeItem(STORAGE_KEY);
  else localStorage.setItem(STORAGE_KEY, JSON.stringify(model));
  showShapes();
}

function showShapes() {
  bars.clear();
  const items = [...new Set([...SUGGESTIONS, ...(model?.classes ?? [])])].map((label) => {
    const item = document.querySelector("template").content.cloneNode(true);
    const [teachButton, forgetButton, bar] = item.querySelectorAll("button, progress");
    const count = model?.counts[model.classes.indexOf(label)] ?? 0;
    teachButton.textContent = `This is a ${label} (${count} seen)`;
    teachButton.addEventListener("click", () => teach(label));
    forgetButton.disabled = count === 0;
    forgetButton.ariaLabel = `Forget ${label}`;
    forgetButton.addEventListener("click", () => forget(label));
    bar.ariaLabel = `Probability of ${label}`;
    bars.set(label, bar);
    return item;
  });
  list.replaceChildren(...items);
  showGuess();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  teach(form.querySelector("input").value.trim());
});
document.querySelector("#clear").addEventListener("click", () => pad.clear());
document.querySelector("#reset").addEventListener("click", () => {
  keep(null);
  note.textContent = "Forgot everything.";
});
showShapes();
