import sample from "../examples/fashion-sample.npz";
import { fromBase64 } from "../src/core/base64.js";
import {
  compare,
  type Estimator,
  EvofeatError,
  Impute,
  type Label,
  type LoadedModel,
  Pipeline,
  type RunOptions,
} from "../src/index.js";
import { csvLine } from "../src/io/csv/csv-line.js";
import { isImage } from "../src/io/images/decode-image.js";
import { type Dataset, parseDataset, parseImages, type ReadOptions } from "../src/io/index.js";
import { readOptionsFor, requireWidth, runOptionsFor } from "../src/io/model-input.js";
import { createEstimator } from "../src/registry.js";
import { buildReport } from "../src/report/build-report.js";
import { percent } from "../src/report/page/format.js";
import type { Report } from "../src/report/report.js";
import { toHtml } from "../src/report/to-html.js";
import { createWorkers } from "../src/workers/index.js";
import type { Calls, Chosen, Predictions, Summary, Update } from "./messages.js";
import { choices } from "./methods.js";
import { watch } from "./watch.js";

const MOST_PREDICTIONS_SHOWN = 100;
const SAMPLE_SIZE = { width: 28, height: 28 };

interface Loaded {
  readonly name: string;
  readonly data: Dataset & { readonly y: Label[] };
  readonly imputes: boolean;
  /** Fitted on all rows, by method. */
  readonly models: Map<string, LoadedModel>;
}

/** The playground's work, inside its worker: the data that was read last, and what is fitted on it. */
export class Workbench implements Calls {
  readonly #onUpdate: (update: Update) => void;
  // One core is left for the page.
  readonly #workers: RunOptions["workers"] = createWorkers(Math.max(1, Math.min(8, navigator.hardwareConcurrency - 1)));
  #controller: AbortController = new AbortController();
  #loaded: Loaded | undefined;

  constructor(onUpdate: (update: Update) => void) {
    this.#onUpdate = onUpdate;
  }

  cancel(): void {
    this.#controller.abort();
  }

  async read({ files, options }: Parameters<Calls["read"]>[0]): Promise<Summary> {
    this.#loaded = undefined;
    const data = files ? await parse(files, () => options) : parseDataset(fromBase64(sample), { size: SAMPLE_SIZE });
    const { X, y, labelSource, notes } = data;
    const classes = new Set(y).size;
    if (y === undefined || classes < 2) {
      const advice =
        data.format === "images"
          ? "Choose a folder that has a subfolder of images for each class."
          : "Name the class column under Reading options.";
      throw new EvofeatError(
        "INVALID_FILE",
        `It has ${y ? "one class" : "no classes"}, and learning needs two. ${advice}`,
      );
    }
    const name = files === null ? "Fashion-MNIST sample" : nameOf(files);
    this.#loaded = {
      name,
      data: { ...data, y },
      imputes: files !== null && options.allowMissing === true,
      models: new Map(),
    };
    const source = files === null ? "Pictures of clothes by Zalando Research." : `Classes are from ${labelSource}.`;
    return { name, rows: X.rows, columns: X.columns, classes, notes: [source, ...notes] };
  }

  async compare(methods: readonly string[]): Promise<Report> {
    const { name: title, data } = this.#loaded as Loaded;
    const estimators = Object.fromEntries(methods.map((name) => [name, this.#estimator(name)]));
    const run = { ...this.#begin(), onProgress: watch(methods, this.#onUpdate) };
    const comparison = await compare(estimators, data.X, data.y, { ...run, groups: data.groups });
    return buildReport(data, comparison, { title, estimators, ...run });
  }

  async saveModel(method: string): Promise<Blob> {
    return new Blob([JSON.stringify(await this.#model(method))], { type: "application/json" });
  }

  async saveReport(report: Report): Promise<Blob> {
    return new Blob([toHtml(report)], { type: "text/html" });
  }

  async classify({ method, files, options }: Parameters<Calls["classify"]>[0]): Promise<Predictions> {
    const model = await this.#model(method);
    // Columns that the model names are found without help, and a new table need not have the others.
    const table = model.featureNames ? { ...options, label: undefined, group: undefined, ignore: undefined } : options;
    const data = await parse(files, (images) => ({ ...(images ? { label: false } : table), ...readOptionsFor(model) }));
    requireWidth(data, model);
    const probabilities = model.predictProba(data.X);
    const rows = model.predict(data.X).map((label, row) => ({
      id: data.ids?.[row] ?? row + 1,
      label,
      probability: probabilities.get(row, model.classes.indexOf(label)),
    }));
    const lines = [["id", "prediction", "probability"], ...rows.map(Object.values)].map(csvLine);
    return {
      total: rows.length,
      shown: rows
        .slice(0, MOST_PREDICTIONS_SHOWN)
        .map((row) => [`${row.id}`, `${row.label}`, percent(row.probability)]),
      csv: new Blob(lines, { type: "text/csv" }),
    };
  }

  #begin(): RunOptions {
    this.#controller = new AbortController();
    return { signal: this.#controller.signal, workers: this.#workers };
  }

  #estimator(name: string): Estimator {
    const [{ method, options }] = choices.filter((choice) => choice.name === name);
    const estimator = createEstimator(method, options);
    return this.#loaded?.imputes ? new Pipeline([new Impute(), estimator]) : estimator;
  }

  async #model(method: string): Promise<LoadedModel> {
    const { data, models } = this.#loaded as Loaded;
    if (!models.has(method)) {
      const run = { ...this.#begin(), ...runOptionsFor(data) };
      models.set(method, (await this.#estimator(method).fit(data.X, data.y, run)) as LoadedModel);
    }
    return models.get(method) as LoadedModel;
  }
}

/** One file is a table or an image, and several are images. */
async function parse(files: readonly Chosen[], optionsFor: (images: boolean) => ReadOptions): Promise<Dataset> {
  const read = await Promise.all(
    files.map(async ({ path, file }) => ({ path, bytes: new Uint8Array(await file.arrayBuffer()) })),
  );
  const images = read.length !== 1 || isImage(read[0].bytes);
  return images ? parseImages(read, optionsFor(true)) : parseDataset(read[0].bytes, optionsFor(false));
}

function nameOf(files: readonly Chosen[]): string {
  const tops = new Set(files.map(({ path }) => path.split("/")[0]));
  return tops.size === 1 ? [...tops][0] : `${files.length} files`;
}
