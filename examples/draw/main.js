import { OnlineLDA } from "../../dist/evofeat.browser.js";
import { describe } from "./features.js";
import { canUndo, recall, remember, setAside, undo } from "./memory.js";
import { createPad } from "./pad.js";

const SUGGESTIONS = ["circle", "triangle", "zigzag"];
/** Up to this share of drawings of known shapes may be called unknown. */
const REJECT = 0.1;

const [output, list, form, note, undoButton] = ["output", "ul", "form", "#note", "#undo"].map((name) =>
  document.querySelector(name),
);
const FEATURES = describe([
  [
    [0, 0],
    [100, 100],
  ],
]).length;
/** Null until the first example. */
let model = null;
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

async function teach(name) {
  if (row === null) {
    note.textContent = "Draw something first.";
    return;
  }
  const example = row;
  pad.clear();
  form.reset();
  load();
  const label = labels().find((known) => known.localeCompare(name, undefined, { sensitivity: "accent" }) === 0) ?? name;
  keep(
    model === null ? await new OnlineLDA().fit([example], [label]) : model.withExamples([example], [label]),
    `Learned one more ${label}.`,
  );
}

function forget(label) {
  load();
  if (model?.classes.includes(label))
    keep(model.classes.length > 1 ? model.withoutClasses([label]) : null, `Forgot ${label}. Undo brings it back.`);
}

function keep(next, news) {
  try {
    remember(next);
    note.textContent = news;
  } catch {
    note.textContent = "This browser has no room to store that. Forget a shape first.";
  }
  refresh();
}

/** Takes the model from storage, where another tab may have changed it. */
function load() {
  try {
    model = recall(FEATURES);
  } catch {
    model = null;
    setAside();
    note.textContent = "The stored drawings could not be read, so this is a fresh start.";
  }
}

function refresh() {
  load();
  showShapes();
}

function labels() {
  return [...new Set([...SUGGESTIONS, ...(model?.classes ?? [])])];
}

/** The second click of a double click is ignored, since another button may by then be under the pointer. */
function onPress(button, action) {
  button.addEventListener("click", ({ detail }) => detail <= 1 && action());
}

function showShapes() {
  bars.clear();
  const focused = list.contains(document.activeElement)
    ? document.activeElement.closest("li").dataset.label
    : undefined;
  const items = labels().map((label) => {
    const item = document.querySelector("template").content.cloneNode(true);
    const [teachButton, forgetButton, bar] = item.querySelectorAll("button, progress");
    const count = model?.counts[model.classes.indexOf(label)] ?? 0;
    teachButton.textContent = `This is a ${label} (${count} seen)`;
    item.firstElementChild.dataset.label = label;
    onPress(teachButton, () => teach(label));
    forgetButton.disabled = count === 0;
    forgetButton.ariaLabel = `Forget ${label}`;
    onPress(forgetButton, () => forget(label));
    bar.ariaLabel = `Probability of ${label}`;
    bars.set(label, bar);
    return item;
  });
  list.replaceChildren(...items);
  undoButton.ariaDisabled = String(!canUndo());
  if (focused !== undefined)
    ([...list.children].find((item) => item.dataset.label === focused)?.firstElementChild ?? undoButton).focus();
  showGuess();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  teach(form.querySelector("input").value.trim());
});
document.querySelector("#clear").addEventListener("click", () => pad.clear());
onPress(document.querySelector("#reset"), () => model && keep(null, "Forgot everything. Undo brings it back."));
onPress(undoButton, () => {
  note.textContent = canUndo() ? "Undone." : "There is nothing to undo.";
  undo();
  refresh();
});
addEventListener("storage", refresh);
refresh();
