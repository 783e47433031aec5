import type { Findings } from "../src/findings/findings.js";
import { quantity } from "../src/findings/format.js";
import { element } from "../src/report/page/element.js";
import { reportSections } from "../src/report/page/report-sections.js";
import type { Activity } from "./activity.js";
import type { Client } from "./client.js";
import { byId, enable, onPress } from "./controls.js";
import type { DataStep, Reading } from "./data-step.js";
import { liveFitness } from "./live-fitness.js";
import { choices } from "./methods.js";

/** The second and third steps: the methods, and the results. Results stay until another comparison has finished. */
export function addCompareStep(
  client: Client,
  activity: Activity,
  data: DataStep,
  onReport: (report: Findings) => void,
): void {
  const progress = byId<HTMLProgressElement>("progress");
  const status = byId("compare-status");
  /** What the results on the page were made from, and what the status line last spoke of. */
  let [compared, described]: (Reading | null | undefined)[] = [];

  const run = async (reading: Reading | null): Promise<string> => {
    if (reading === null) throw new Error("The data cannot be used yet. Settle that in step 1.");
    const methods = [...byId("methods").querySelectorAll<HTMLInputElement>(":checked")].map(({ value }) => value);
    if (methods.length === 0) throw new Error("Tick at least one method.");
    progress.value = 0;
    const plot = liveFitness(byId("live"), { title: reading.outcome.name, summary: "a comparison in progress" });
    const report = await client
      .call("compare", methods, ({ text, share, search }) => {
        // A screen reader speaks each change.
        if (status.textContent !== text) status.textContent = text;
        progress.value = share;
        if (search !== null) plot(search);
      })
      .finally(() => byId("live").replaceChildren());
    compared = reading;
    onReport(report);
    await showResults(report);
    const missing = methods.length - report.methods.length;
    return `Done. ${report.headline.result}${missing > 0 ? ` ${quantity(missing, "method")} could not be fitted: the notes say why.` : ""}`;
  };

  const menuOf = (ofNumbers: boolean): HTMLElement[] =>
    choices
      .filter(({ numbers = false }) => numbers === ofNumbers)
      .map(({ name, about, checked = false }) => {
        const box = element("input", { type: "checkbox", value: name, checked, ariaLabel: name });
        return element("label", {}, box, element("b", {}, name), element("span", { className: "hint" }, about));
      });
  const [classifiers, regressors] = [menuOf(false), menuOf(true)];
  byId("methods").append(...classifiers);
  onPress("compare", () => activity.perform("compare", "Starting…", () => run(data.ready)));
  onPress("cancel", () => client.cancel());
  activity.onChange(() => {
    const { ready } = data;
    const isRunning = activity.busy === "compare";
    enable("compare", activity.busy === null && ready !== null);
    byId<HTMLFieldSetElement>("methods").disabled = isRunning;
    byId("cancel").hidden = !isRunning;
    progress.hidden = !isRunning;
    byId("stale").hidden = ready === null || isSame(ready, compared);
    if (ready === described) return;
    described = ready;
    const menu = ready?.outcome.numbers ? regressors : classifiers;
    if (ready && !menu[0].isConnected) byId("methods").replaceChildren(...menu);
    byId("compare-error").textContent = "";
    status.textContent = ready ? "Each method is tested on rows that it was not fitted on." : "Choose data first.";
  });
}

function isSame({ source }: Reading, other: Reading | null | undefined): boolean {
  return source.files === other?.source.files && (source.files === null || source.options === other.source.options);
}

async function showResults(report: Findings): Promise<void> {
  byId("results-title").textContent = `3. Results for ${report.title}`;
  byId("results-summary").textContent = `${report.summary}.`;
  byId("results").replaceChildren();
  byId("outcome").hidden = false;
  for (const section of reportSections(report)) {
    byId("results").append(section);
    // One section a task, so that the keyboard is never held up.
    await new Promise((resolve) => setTimeout(resolve));
  }
}
