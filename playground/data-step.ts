import type { ReadOptions } from "../src/io/index.js";
import type { Activity } from "./activity.js";
import type { Client } from "./client.js";
import { byId, enable, onChoose, onPress } from "./controls.js";
import { FIELDS } from "./fields.js";
import type { Chosen, KeptModel, Outcome, Source } from "./messages.js";
import { changed, showReading } from "./reading-panel.js";

export interface Reading {
  readonly source: Source;
  readonly outcome: Outcome;
}

/** The first step: the training data, and how it is read. */
export class DataStep {
  readonly #client: Client;
  readonly #activity: Activity;
  /** What the page shows, which may be a refusal that the user is settling. */
  #shown: Reading | null = null;
  /** The last reading that succeeded, which the worker holds. */
  #usable: Reading | null = null;

  readonly #onModel: (model: KeptModel) => void;

  constructor(client: Client, activity: Activity, onModel: (model: KeptModel) => void) {
    [this.#client, this.#activity, this.#onModel] = [client, activity, onModel];
    onChoose("choose-file", "file", (files) => this.choose(files));
    onChoose("choose-folder", "folder", (files) => this.choose(files));
    onPress("sample", () => this.choose(null));
    onPress("go-back", () => activity.perform("data", "", async () => this.#show(this.#usable as Reading)));
    activity.onChange(() => {
      const isIdle = activity.busy === null;
      for (const id of ["choose-file", "choose-folder", "sample", "go-back"]) enable(id, isIdle);
      byId<HTMLFieldSetElement>("training").disabled = !isIdle;
      byId("go-back").hidden = this.#usable === null || this.#usable.source.files === this.#shown?.source.files;
      byId("go-back").textContent = `Go back to ${this.#usable?.outcome.name}`;
    });
  }

  /** The data that a comparison would use. Null while there is none, or a refusal is shown. */
  get ready(): Reading | null {
    return this.#shown === this.#usable ? this.#usable : null;
  }

  /** Null chooses the sample. */
  choose(files: readonly Chosen[] | null): Promise<void> {
    return this.#activity.perform("data", "Reading…", async () => {
      const sorted = files ? await this.#client.call("sort", files) : { labels: -1 };
      if ("model" in sorted) {
        this.#onModel(sorted.model);
        return `${sorted.model.name} is a saved model. Give it new rows below.`;
      }
      const labels = files?.[sorted.labels];
      const source = { files: files?.filter((file) => file !== labels) ?? null, options: {} };
      return (await this.#read(labels ? changed(source, await withLabels(labels)) : source))();
    });
  }

  /** Takes a file for the labels of the data that is shown. */
  async useLabels(file: Chosen): Promise<void> {
    this.#change(await withLabels(file));
  }

  #change(changes: Partial<Source>, isTyped: boolean = false): void {
    const read = (): Promise<() => string> => this.#read(changed((this.#shown as Reading).source, changes));
    if (!isTyped) return void this.#activity.perform("data", "Reading…", async () => (await read())());
    this.#activity.quietly(async () => {
      const show = await read();
      return () => byId("data-status").replaceChildren(show());
    });
  }

  /** Gives a function that shows the outcome, and that gives the status line. */
  async #read(source: Source): Promise<() => string> {
    const outcome = await this.#client.call("read", source);
    const { name, refusal, columns } = outcome;
    if (refusal === null) this.#usable = { source, outcome };
    const usable = this.#usable;
    const isHopeless = refusal !== null && refusal.option === undefined && columns.length === 0;
    return () => {
      if (!isHopeless || usable === null || source.files === this.#shown?.source.files)
        return this.#show(refusal === null ? (usable as Reading) : { source, outcome });
      byId("data-error").textContent = `${name} could not be read, so nothing has changed. ${refusal.message}`;
      return this.#show(usable);
    };
  }

  /** Gives the status line. */
  #show(reading: Reading): string {
    const panel = byId("training");
    if (reading.source.files !== this.#shown?.source.files) panel.replaceChildren();
    this.#shown = reading;
    const fields = reading.source.files === null ? [] : (Object.keys(FIELDS) as (keyof ReadOptions)[]);
    showReading(panel, fields, reading, (changes, isTyped) => this.#change(changes, isTyped));
    const { name, facts } = reading.outcome;
    return facts.length === 0 ? "" : `${name}: ${facts.join(" ")}`;
  }
}

async function withLabels({ path, file }: Chosen): Promise<Partial<Source>> {
  return { labelsName: path, options: { labels: new Uint8Array(await file.arrayBuffer()), labelSheet: undefined } };
}
