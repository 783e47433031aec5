import { isSparse } from "../src/data/sparse.js";
import type { Findings } from "../src/findings/findings.js";
import { investigate } from "../src/findings/investigate.js";
import { type Labelled, splitStudy } from "../src/findings/study.js";
import { type Estimator, EvofeatError, Impute, type LoadedModel, Pipeline, type RunOptions } from "../src/index.js";
import { isOfFiles } from "../src/io/dataset.js";
import type { Dataset } from "../src/io/index.js";
import { findLeaks, requireScorable } from "../src/io/leaks.js";
import { knownLabels, knownNumbers, runOptionsFor } from "../src/io/model-input.js";
import { refuseMeasuredLabels } from "../src/io/target.js";
import { createEstimator, loadModel } from "../src/registry.js";
import { toHtml } from "../src/report/to-html.js";
import { createWorkers } from "../src/workers/index.js";
import { classify } from "./classify.js";
import { nameOnPage } from "./fields.js";
import type { Calls, Chosen, Outcome, Source, Update } from "./messages.js";
import { choices } from "./methods.js";
import { findLabelFile, open, refusing } from "./open-files.js";
import { describeTraining, labelOffers, outcomeOf } from "./outcome.js";
import { watch } from "./watch.js";

interface Loaded {
  readonly name: string;
  readonly data: Labelled;
  readonly leaks: readonly string[];
  /** Fitted on all rows, by method. */
  readonly models: Map<string, LoadedModel>;
}

/** The playground's work, inside its worker. */
export class Workbench implements Calls {
  readonly #onUpdate: (update: Update) => void;
  // One core is left for the page.
  readonly #workers: RunOptions["workers"] = createWorkers(Math.max(1, Math.min(8, navigator.hardwareConcurrency - 1)));
  #controller: AbortController = new AbortController();
  /** The data that was read last, which the next comparison will use. */
  #loaded: Loaded | undefined;
  /** The saved model that was opened last. */
  #opened: { readonly name: string; readonly model: LoadedModel } | undefined;
  /** The data of the last comparison that finished, which the models are of. */
  #compared: Loaded | undefined;

  constructor(onUpdate: (update: Update) => void) {
    this.#onUpdate = onUpdate;
  }

  cancel(): void {
    this.#controller.abort();
  }

  async sort(files: readonly Chosen[]): ReturnType<Calls["sort"]> {
    const [{ path: name, file }] = files;
    if (files.length > 1 || !/^\s*\{\s*"/.test(await file.slice(0, 32).text()))
      return { labels: await findLabelFile(files) };
    const model = loadModel(await file.text());
    if (!("predict" in model))
      throw new Error(`${name} is a model that predicts nothing. Choose a classifier or a regressor.`);
    this.#opened = { name, model };
    return { model: { name, numbers: model.intervals !== undefined } };
  }

  async read(source: Source): Promise<Outcome> {
    const { holds, inspect } = await open(source.files);
    const inspection = inspect(source.options);
    const { dataset, error } = inspection;
    const result = dataset ? refusing(() => ({ data: requireTarget(dataset) })) : { error };
    if ("error" in result)
      return outcomeOf(
        source,
        holds,
        { ...inspection, ...result },
        { offers: dataset && !dataset.y ? labelOffers(source, inspection) : [] },
      );

    const leaks = findLeaks(result.data);
    const [shape, labels, ...rest] = describeTraining(result.data);
    const facts = [shape, source.files === null ? "Pictures of clothes by Zalando Research." : labels, ...rest];
    const outcome = outcomeOf(source, holds, inspection, { facts, leaks });
    this.#loaded = { ...result, name: outcome.name, leaks: leaks.map(({ message }) => message), models: new Map() };
    return outcome;
  }

  async compare(methods: readonly string[]): Promise<Findings> {
    const loaded = this.#loaded as Loaded;
    const { name: title, data, leaks } = loaded;
    const estimators = Object.fromEntries(methods.map((name) => [name, estimatorFor(name, data.missing > 0)]));
    const run = { ...this.#begin(), onProgress: watch(methods, this.#onUpdate) };
    const study = splitStudy(data, {});
    const { record: _, ...report } = await investigate(
      estimators,
      { ...study, leaks: [...leaks] },
      { title, goesOn: true, ...run },
    );
    this.#compared = loaded;
    return report;
  }

  async saveModel(method: string): Promise<Blob> {
    return new Blob([JSON.stringify(await this.#model(method))], { type: "application/json" });
  }

  async saveReport(report: Findings): Promise<Blob> {
    return new Blob([toHtml(report)], { type: "text/html" });
  }

  async areNewRows(files: readonly Chosen[]): Promise<boolean> {
    if (this.#compared === undefined) return false;
    const { X, y, featureNames: columns, reading, imageSize, format } = (this.#compared as Loaded).data;
    const { holds, inspect } = await open(files);
    if (holds === "images") return imageSize !== undefined && files.every(({ path }) => !path.includes("/"));
    if (holds === "spectra") return format === "spectra" && files.every(({ path }) => !path.includes("/"));
    const { dataset } = inspect({ columns, like: { ...reading, features: X.columns }, allowMissing: true });
    return (
      dataset?.X.columns === X.columns &&
      (dataset.numbers ? knownNumbers(dataset) : knownLabels(dataset, [...new Set(y)])) === undefined
    );
  }

  async classify({ method, source, priors }: Parameters<Calls["classify"]>[0]): ReturnType<Calls["classify"]> {
    return classify(await this.#model(method), source, priors);
  }

  #begin(): RunOptions {
    this.#controller = new AbortController();
    return { signal: this.#controller.signal, workers: this.#workers };
  }

  async #model(method: string): Promise<LoadedModel> {
    if (method === this.#opened?.name) return this.#opened.model;
    const { data, models } = this.#compared as Loaded;
    // New rows may have gaps. The model itself fills them, so that its file answers elsewhere as it does here.
    const fills = data.missing > 0 || !(isSparse(data.X) || data.format === "images");
    if (!models.has(method)) {
      const run = { ...this.#begin(), ...runOptionsFor(data) };
      models.set(method, (await estimatorFor(method, fills).fit(data.X, data.y, run)) as LoadedModel);
    }
    return models.get(method) as LoadedModel;
  }
}

function estimatorFor(name: string, fills: boolean): Estimator {
  const [choice] = choices.filter((each) => each.name === name);
  const steps = choice.steps.map(({ method, options }) => createEstimator(method, options));
  const all = fills ? [new Impute(), ...steps] : steps;
  return all.length === 1 ? all[0] : new Pipeline(all);
}

function requireTarget(data: Dataset): Labelled {
  refuseMeasuredLabels(data, {});
  const { y, format } = data;
  if (y !== undefined && new Set(y).size > 1) {
    requireScorable(data);
    return { ...data, y };
  }
  const advice = isOfFiles(format)
    ? `Choose a folder that has a subfolder of ${format} for each class, or choose a ${nameOnPage("labels")}.`
    : `Give a column ${nameOnPage("label")} or ${nameOnPage("target")}, or choose a ${nameOnPage("labels")}. If each column is a sample, tick ${nameOnPage("transpose")} first.`;
  const message = `It has ${y ? "one class" : "no classes"}, and learning needs two. ${advice}`;
  throw new EvofeatError("INVALID_LABELS", message, { option: y ? "label" : "labels" });
}
