import { counted } from "../src/core/errors.js";
import { download } from "../src/report/page/download.js";
import { element, table } from "../src/report/page/element.js";
import { percent, whole } from "../src/report/page/format.js";
import { reportSections } from "../src/report/page/report-sections.js";
import type { Report } from "../src/report/report.js";
import { Client } from "./client.js";
import { byId, enable, onChoose, onPress } from "./controls.js";
import { droppedFiles } from "./dropped-files.js";
import { liveFitness } from "./live-fitness.js";
import type { Chosen } from "./messages.js";
import { choices } from "./methods.js";
import { inFormWords, readOptions } from "./read-options.js";

/** A part of the page with its own status line and error line. */
type Step = "data" | "compare" | "keep";

const client = new Client();
const progress = byId<HTMLProgressElement>("progress");
const kept = byId<HTMLSelectElement>("kept");
const reading = byId<HTMLDetailsElement>("reading");
const form = byId<HTMLFormElement>("options");

let busy: Step | null = null;
/** The user's last files, which can be read again with other options. */
let chosen: readonly Chosen[] | null = null;
/** The options that the data was read with, as JSON. Null while there is no data. */
let readWith: string | null = null;
let report: Report | null = null;

function refresh(): void {
  for (const id of ["choose-file", "choose-folder", "sample", "download", "choose-new", "save-report"]) {
    enable(id, busy === null);
  }
  enable("reread", busy === null && chosen !== null);
  const isStale = chosen !== null && readWith !== null && readWith !== JSON.stringify(readOptions(form));
  enable("compare", busy === "compare" || (busy === null && readWith !== null && !isStale));
  byId("stale").hidden = !isStale;
  byId("compare").textContent = busy === "compare" ? "Cancel" : "Compare";
  byId<HTMLFieldSetElement>("methods").disabled = busy === "compare";
  byId("cancel-keep").hidden = busy !== "keep";
  byId("keep").hidden = report === null;
  kept.disabled = busy === "keep";
  progress.hidden = busy !== "compare";
}

/** Runs one step at a time. `work` gives what the status line says when it is done. */
async function perform(step: Step, doing: string, work: () => Promise<string>): Promise<void> {
  if (busy !== null) return;
  const [status, alert] = [byId(`${step}-status`), byId(`${step}-error`)];
  [busy, status.textContent, alert.textContent] = [step, doing, ""];
  refresh();
  try {
    status.textContent = await work();
  } catch (error) {
    const { name, message } = error as Error;
    [status.textContent, alert.textContent] = name === "AbortError" ? ["Cancelled.", ""] : ["", inFormWords(message)];
  }
  busy = null;
  refresh();
}

function clearPredictions(): void {
  for (const id of ["predictions", "keep-status", "keep-error"]) byId(id).replaceChildren();
}

async function show(next: Report | null): Promise<void> {
  report = next;
  for (const id of ["results", "live"]) byId(id).replaceChildren();
  clearPredictions();
  kept.replaceChildren(...(next?.methods ?? []).map(({ name, mean }) => new Option(`${name}, ${percent(mean)}`, name)));
  for (const section of next === null ? [] : reportSections(next)) {
    byId("results").append(section);
    await new Promise(requestAnimationFrame);
  }
}

function read(files: readonly Chosen[] | null): Promise<void> {
  return perform("data", "Reading…", async () => {
    [chosen, readWith] = [files, null];
    const options = readOptions(form);
    await show(null);
    byId("compare-status").textContent = "Choose data first.";
    byId("compare-error").textContent = "";
    try {
      const { name, rows, columns, classes, notes } = await client.call("read", { files, options });
      readWith = JSON.stringify(options);
      // Options that are set stay in sight, since they apply to the next file too.
      if (!form.contains(document.activeElement)) reading.open = readWith !== "{}";
      byId("compare-status").textContent = "Each method is tested on rows that it was not fitted on.";
      return `${name}: ${whole(rows)} rows, ${whole(columns)} columns, ${whole(classes)} classes. ${notes.join(" ")}`;
    } catch (error) {
      reading.open = true;
      throw new Error(
        `${files?.length === 1 ? files[0].path : "The folder"} could not be read. ${(error as Error).message}`,
      );
    }
  });
}

function compare(): Promise<void> {
  const methods = [...byId("methods").querySelectorAll<HTMLInputElement>(":checked")].map(({ value }) => value);
  return perform("compare", "Starting…", async () => {
    if (methods.length === 0) throw new Error("Tick at least one method.");
    await show(null);
    progress.value = 0;
    const plot = liveFitness(byId("live"));
    const status = byId("compare-status");
    const result = await client.call("compare", methods, ({ text, share, search }) => {
      // A screen reader speaks each change.
      if (status.textContent !== text) status.textContent = text;
      progress.value = share;
      if (search !== null) plot(search);
    });
    await show(result);
    const [best] = result.methods;
    return `Done. ${best.name} scored ${percent(best.mean)}; the results are below.`;
  });
}

function classify(files: readonly Chosen[]): Promise<void> {
  const method = kept.value;
  return perform("keep", `Classifying with ${method}…`, async () => {
    byId("predictions").replaceChildren();
    const { total, shown, csv } = await client.call("classify", { method, files, options: readOptions(form) });
    const save = element("button", { type: "button", className: "quiet" }, "Download the predictions");
    save.onclick = (): void => download("predictions.csv", csv);
    byId("predictions").append(
      table("Predictions", ["Row", "Predicted class", "Probability"], shown),
      element("p", {}, save),
    );
    return `${method} classified ${counted(total, "row")}.${shown.length < total ? ` The first ${shown.length} are shown.` : ""}`;
  });
}

function save(name: string, doing: string, contents: () => Promise<Blob>): Promise<void> {
  return perform("keep", doing, async () => {
    download(name, await contents());
    return `Saved as ${name}.`;
  });
}

for (const { name, about, checked = false } of choices) {
  const box = element("input", { type: "checkbox", value: name, checked, ariaLabel: name });
  byId("methods").append(
    element("label", {}, box, element("b", {}, name), element("span", { className: "hint" }, about)),
  );
}

onChoose("choose-file", "file", read);
onChoose("choose-folder", "folder", read);
onChoose("choose-new", "new", classify);
onPress("sample", () => read(null));
onPress("compare", () => (busy === "compare" ? client.cancel() : compare()));
onPress("cancel-keep", () => client.cancel());
onPress("download", () => save("model.json", `Fitting ${kept.value}…`, () => client.call("saveModel", kept.value)));
onPress("save-report", () => save("report.html", "Saving…", () => client.call("saveReport", report as Report)));
form.oninput = refresh;
kept.onchange = clearPredictions;
form.onsubmit = (event): void => {
  event.preventDefault();
  if (chosen !== null) read(chosen);
};

// The whole page takes a drop, since a miss would make the browser leave it for the file.
document.ondragover = (event): void => {
  event.preventDefault();
  document.body.className = busy === null ? "dragging" : "";
};
document.ondragleave = (): void => document.body.classList.remove("dragging");
document.ondrop = async (event): Promise<void> => {
  event.preventDefault();
  document.body.className = "";
  if (event.dataTransfer?.types.includes("Files")) await read(await droppedFiles(event.dataTransfer));
};
refresh();
