import type { Priors } from "../src/data/interfaces.js";
import type { Findings } from "../src/findings/findings.js";
import { quantity } from "../src/findings/format.js";
import { scoreText } from "../src/findings/score-words.js";
import { download, fileName } from "../src/report/page/download.js";
import { element, table } from "../src/report/page/element.js";
import { bullets } from "../src/report/page/section.js";
import type { Activity } from "./activity.js";
import type { Client } from "./client.js";
import { byId, enable, onChoose, onPress } from "./controls.js";
import type { Chosen, KeptModel, Predictions, Source } from "./messages.js";
import { changed, showReading } from "./reading-panel.js";

/** All else about new rows follows from the model. */
const FIELDS_FOR_NEW_ROWS = ["encoding", "separator", "decimal", "header", "sheet", "transpose"] as const;

/** The last step: a model to download, or to classify new rows with. */
export class KeepStep {
  readonly #client: Client;
  readonly #activity: Activity;
  readonly #kept: HTMLSelectElement = byId("kept");
  readonly #priors: HTMLSelectElement = byId("priors");
  #report: Findings | null = null;
  #opened: KeptModel | null = null;
  /** The new rows whose predictions are shown. */
  #source: Source | null = null;

  constructor(client: Client, activity: Activity) {
    [this.#client, this.#activity] = [client, activity];
    onChoose("choose-new", "new", (files) => this.classify(files));
    onPress("cancel-keep", () => client.cancel());
    onPress("download", () => {
      const method = this.#kept.value;
      this.#save([method, "model"], "json", `Fitting ${method}…`, () => client.call("saveModel", method));
    });
    onPress("save-report", () =>
      this.#save(["report"], "html", "Saving…", () => client.call("saveReport", this.#report as Findings)),
    );
    this.#kept.onchange = this.#priors.onchange = (): void => {
      this.#describeModel();
      if (this.#source !== null) this.#classify(this.#source);
    };
    activity.onChange(() => {
      const isIdle = activity.busy === null;
      for (const id of ["download", "choose-new", "save-report"]) enable(id, isIdle);
      byId("cancel-keep").hidden = activity.busy !== "keep";
      byId<HTMLFieldSetElement>("new-rows").disabled = !isIdle;
      this.#kept.disabled = this.#priors.disabled = !isIdle;
    });
  }

  /** What the kept model does with a file. */
  get verb(): string {
    return this.#isOfNumbers ? "Predict for" : "Classify";
  }

  get hasResults(): boolean {
    return this.#report !== null;
  }

  get #isOfNumbers(): boolean {
    return this.method === this.#opened?.name ? this.#opened.numbers : Boolean(this.#report?.target);
  }

  /** The method whose model is kept. Null before the first comparison, unless a saved one was opened. */
  get method(): string | null {
    return this.#kept.value || null;
  }

  offer(report: Findings): void {
    this.#report = report;
    this.#kept.replaceChildren(
      ...report.methods.map(
        ({ name, pooled }) =>
          new Option(
            `${name}, ${(report.target ? `${report.metric} ` : "") + scoreText(report.metricName, pooled.score)}`,
            name,
          ),
      ),
    );
    this.#opened = null;
    byId("kept-data").textContent = report.title;
    this.#startAnew();
  }

  /** Adds a saved model to those that can be chosen, and chooses it. */
  open(model: KeptModel): void {
    [...this.#kept.options].find(({ value }) => value === this.#opened?.name)?.remove();
    this.#opened = model;
    this.#kept.append(new Option(model.name, model.name, false, true));
    this.#startAnew();
    byId("keep").scrollIntoView({ block: "nearest" });
  }

  #startAnew(): void {
    this.#source = null;
    byId("keep").hidden = false;
    this.#describeModel();
    for (const id of ["new-rows", "predictions", "keep-status", "keep-error"]) byId(id).replaceChildren();
  }

  #describeModel(): void {
    byId("kept-fitted").hidden = byId("download").hidden = this.method === this.#opened?.name;
    byId("save-report").hidden = this.#report === null;
    (this.#priors.parentElement as HTMLElement).hidden = this.#isOfNumbers;
    byId("choose-new").textContent = `${this.verb} a new file`;
  }

  classify(files: readonly Chosen[]): Promise<void> {
    byId("new-rows").replaceChildren();
    return this.#classify({ files, options: {} });
  }

  #classify(source: Source): Promise<void> {
    const method = this.#kept.value;
    const [doing, done] = this.#isOfNumbers ? ["Predicting", "predicted"] : ["Classifying", "classified"];
    // Should this be cancelled, no answers of another file or model may stay behind.
    byId("predictions").replaceChildren();
    return this.#activity.perform("keep", `${doing} with ${method}…`, async () => {
      const priors = this.#priors.value as Priors;
      const { outcome, predictions } = await this.#client.call("classify", { method, source, priors });
      this.#source = source;
      showReading(byId("new-rows"), FIELDS_FOR_NEW_ROWS, { source, outcome }, (changes) =>
        this.#classify(changed(source, changes)),
      );
      const name = fileName([outcome.name, method, "predictions"], "csv");
      byId("predictions").replaceChildren(
        ...(predictions ? showPredictions(predictions, `${outcome.name}, by ${method}`, name) : []),
      );
      byId(predictions ? "keep-status" : "new-rows").scrollIntoView({ block: "start" });
      if (predictions === null) return "";
      return [`${outcome.name}: ${method} ${done} ${quantity(predictions.total, "row")}.`, ...outcome.facts].join(" ");
    });
  }

  #save(parts: readonly string[], extension: string, doing: string, contents: () => Promise<Blob>): Promise<void> {
    const name = fileName([(this.#report as Findings).title, ...parts], extension);
    return this.#activity.perform("keep", doing, async () => {
      download(name, await contents());
      return `Saved as ${name}.`;
    });
  }
}

function showPredictions(
  { total, header, shown, warnings, score, csv }: Predictions,
  title: string,
  name: string,
): HTMLElement[] {
  const save = element("button", { type: "button" }, "Download the predictions");
  save.onclick = (): void => download(name, csv);
  const some = shown.length < total ? ` The first ${shown.length} are shown; the download has all.` : "";
  return [
    element("h3", {}, `Predictions for ${title}`),
    ...(warnings.length > 0 ? [element("div", { className: "caution", role: "alert" }, bullets(warnings))] : []),
    ...(score
      ? [
          element("p", {}, score.sentences.join(" ")),
          table("Score on these rows", score.cells[0], score.cells.slice(1)),
        ]
      : []),
    table("Predictions", header, shown),
    element("p", {}, save, some),
  ];
}
