import type { ReadOptions } from "../src/io/index.js";
import type { Report, Search } from "../src/report/report.js";

export interface Chosen {
  readonly path: string;
  readonly file: Blob;
}

export interface Summary {
  readonly name: string;
  readonly rows: number;
  readonly columns: number;
  readonly classes: number;
  readonly notes: readonly string[];
}

export interface Predictions {
  readonly total: number;
  /** The first rows, each a name, a class and a probability. */
  readonly shown: readonly (readonly string[])[];
  readonly csv: Blob;
}

/** What the page may ask of the worker. */
export interface Calls {
  /** Null reads the sample. */
  read(input: { files: readonly Chosen[] | null; options: ReadOptions }): Promise<Summary>;
  compare(methods: readonly string[]): Promise<Report>;
  saveModel(method: string): Promise<Blob>;
  saveReport(report: Report): Promise<Blob>;
  classify(input: { method: string; files: readonly Chosen[]; options: ReadOptions }): Promise<Predictions>;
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
