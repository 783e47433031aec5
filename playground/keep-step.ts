import type { Priors } from "../src/data/interfaces.js";
import { scoreText } from "../src/evaluation/score-words.js";
import { quantity } from "../src/report/format.js";
import { download, fileName } from "../src/report/page/download.js";
import { element, table } from "../src/report/page/element.js";
import { bullets } from "../src/report/page/section.js";
import type { Report } from "../src/report/report.js";
import type { Activity } from "./activity.js";
import type { Client } from "./client.js";
import { byId, enable, onChoose, onPress } from "./controls.js";
import type { Chosen, Predictions, Source } from "./messages.js";
import { showReading } from "./reading-panel.js";

/** All else about new rows follows from the model. */
const FIELDS_FOR_NEW_ROWS = ["encoding", "separator", "decimal", "header", "sheet", "transpose"] as const;

/** The last step: a model to download, or to classify new rows with. */
export class KeepStep {
  readonly #client: Client;
  readonly #activity: Activity;
  readonly #kept: HTMLSelectElement = byId("kept");
  readonly #priors: HTMLSelectElement = byId("priors");
  #report: Report | null = null;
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
      this.#save(["report"], "html", "Saving…", () => client.call("saveReport", this.#report as Report)),
    );
    this.#kept.onchange = this.#priors.onchange = (): void => {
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
    return this.#report?.target ? "Predict for" : "Classify";
  }

  /** The method whose model is kept. Null before the first comparison. */
  get method(): string | null {
    return this.#report && this.#kept.value;
  }

  offer(report: Report): void {
    [this.#report, this.#source] = [report, null];
    this.#kept.replaceChildren(
      ...report.methods.map(
        ({ name, pooled }) =>
          new Option(
            `${name}, ${(report.target ? `${report.metric} ` : "") + scoreText(report.metricName, pooled.score)}`,
            name,
          ),
      ),
    );
    byId("kept-data").textContent = report.title;
    (this.#priors.parentElement as HTMLElement).hidden = report.target !== null;
    byId("choose-new").textContent = `${this.verb} a new file`;

    for (const id of ["new-rows", "predictions", "keep-status", "keep-error"]) byId(id).replaceChildren();
  }

  classify(files: readonly Chosen[]): Promise<void> {
    byId("new-rows").replaceChildren();
    return this.#classify({ files, options: {} });
  }

  #classify(source: Source): Promise<void> {
    const method = this.#kept.value;
    const [doing, done] = this.#report?.target ? ["Predicting", "predicted"] : ["Classifying", "classified"];
    return this.#activity.perform("keep", `${doing} with ${method}…`, async () => {
      const priors = this.#priors.value as Priors;
      const { outcome, predictions } = await this.#client.call("classify", { method, source, priors });
      this.#source = source;
      showReading(byId("new-rows"), FIELDS_FOR_NEW_ROWS, { source, outcome }, (next) => this.#classify(next));
      const name = fileName([outcome.name, method, "predictions"], "csv");
      byId("predictions").replaceChildren(...(predictions ? showPredictions(predictions, name) : []));
      if (predictions === null) return "";
      return [`${outcome.name}: ${method} ${done} ${quantity(predictions.total, "row")}.`, ...outcome.facts].join(" ");
    });
  }

  #save(parts: readonly string[], extension: string, doing: string, contents: () => Promise<Blob>): Promise<void> {
    const name = fileName([(this.#report as Report).title, ...parts], extension);
    return this.#activity.perform("keep", doing, async () => {
      download(name, await contents());
      return `Saved as ${name}.`;
    });
  }
}

function showPredictions({ total, header, shown, warnings, csv }: Predictions, name: string): HTMLElement[] {
  const save = element("button", { type: "button" }, "Download the predictions");
  save.onclick = (): void => download(name, csv);
  const some = shown.length < total ? ` The first ${shown.length} are shown; the download has all.` : "";
  return [
    ...(warnings.length > 0 ? [element("div", { className: "caution", role: "alert" }, bullets(warnings))] : []),
    table("Predictions", header, shown),
    element("p", {}, save, some),
  ];
}
