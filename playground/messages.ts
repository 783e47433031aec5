import type { Priors } from "../src/data/interfaces.js";
import type { NewAnswers } from "../src/findings/answers.js";
import type { Findings, Search } from "../src/findings/findings.js";
import type { Role } from "../src/io/dataset.js";
import type { ReadOptions } from "../src/io/index.js";

export interface Chosen {
  readonly path: string;
  readonly file: Blob;
}

/** Files, and how to read them. Options belong to their files, and never pass to the next. */
export interface Source {
  /** Null for the sample. */
  readonly files: readonly Chosen[] | null;
  readonly options: ReadOptions;
  /** Also show the columns that have this in their names. */
  readonly search?: string;
  /** The name of the file of labels. */
  readonly labelsName?: string;
}

/** A refusal or a leak note. */
export interface Advice {
  readonly message: string;
  /** The option that settles it. */
  readonly option?: string;
  /** The likely values of that option, each as a button's text and the options to read the file with again. */
  readonly remedies: readonly { readonly text: string; readonly options: ReadOptions }[];
}

export interface ShownColumn {
  /** Tells it from the others, also after the file is read again. */
  readonly key: string;
  readonly name: string;
  readonly role: Role;
  readonly reason: string;
  readonly cells: readonly string[];
  /** The roles that it can take, each with the options that would give it that role. */
  readonly choices: readonly { readonly role: Role; readonly options: ReadOptions }[];
}

/** What came of reading a source. */
export interface Outcome {
  readonly name: string;
  readonly holds: "tables" | "images" | "spectra";
  /** Whether a number is to be predicted, and not a class. */
  readonly numbers: boolean;
  readonly refusal: Advice | null;
  /** What was found and how it was read, in sentences. Empty after a refusal. */
  readonly facts: readonly string[];
  readonly leaks: readonly Advice[];
  readonly columns: readonly ShownColumn[];
  /** The measurements that are not among `columns`. */
  readonly unshown: number;
  /** Those to choose from, for the data and for the labels. */
  readonly sheets: Readonly<Record<"sheet" | "labelSheet", readonly string[]>>;
}

export interface Predictions {
  readonly total: number;
  readonly header: readonly string[];
  /** The first rows: each a name, and a class with its probability or a number with its interval. */
  readonly shown: readonly (readonly string[])[];
  /** How the rows differ from the training rows, and which cells were filled. */
  readonly warnings: readonly string[];
  /** Null unless the rows have their true answers. */
  readonly score: NewAnswers["score"];
  readonly csv: Blob;
}

export interface KeptModel {
  /** Tells it from the others. */
  readonly name: string;
  readonly numbers: boolean;
}

/** What the page may ask of the worker. */
export interface Calls {
  /** What some chosen files are: a saved model, which is then kept, or data of which one file may hold the labels. */
  sort(files: readonly Chosen[]): Promise<{ model: KeptModel } | { labels: number }>;
  /** A refusal leaves the data that was read before in place. */
  read(source: Source): Promise<Outcome>;
  /** The models of the last comparison stay until another one has finished. */
  compare(methods: readonly string[]): Promise<Findings>;
  saveModel(method: string): Promise<Blob>;
  saveReport(report: Findings): Promise<Blob>;
  /** Whether files have the columns of the data that was compared, and no classes. */
  areNewRows(files: readonly Chosen[]): Promise<boolean>;
  classify(input: {
    method: string;
    source: Source;
    priors: Priors;
  }): Promise<{ outcome: Outcome; predictions: Predictions | null }>;
}

export interface Update {
  readonly text: string;
  /** From 0 to 1. */
  readonly share: number;
  /** The search that moved last. */
  readonly search: Search | null;
}

export type Request = { readonly call: keyof Calls; readonly input: unknown } | "cancel";

export type Reply =
  | { readonly update: Update }
  | { readonly result: unknown }
  | { readonly failure: { readonly name: string; readonly message: string } };
