import { type Dense, zeros } from "../../core/dense.js";
import { counted, show } from "../../core/errors.js";
import type { Label } from "../../core/interfaces.js";
import type { Dataset, ReadOptions } from "../dataset.js";
import { badFile, checkShape, option } from "../refusals.js";
import { isMissing, typedLabels } from "./cells.js";
import { assignRoles, describeField, distinctNames, type Field, listed, type Roles } from "./roles.js";

export interface TableShape {
  readonly format: Dataset["format"];
  readonly rows: number;
  readonly fields: readonly Field[];
  /** Where the format puts the labels by custom. */
  readonly usualLabel?: number;
  /** A cell's place in the file, such as `Line 3, column 2`. */
  where(row: number, field: number): string;
}

/** Sorts a table's cells into X, labels, ids and groups, in any order. Every format's reader fills one. */
export class Collector {
  readonly notes: string[] = [];
  readonly #shape: TableShape;
  readonly #options: ReadOptions;
  readonly #roles: Roles;
  readonly #X: Dense;
  readonly #featureNames: string[] | undefined;
  /** Each field's first feature, or −1. A nominal field has one feature for each category. */
  readonly #firstFeature: Int32Array;
  /** Each feature's column in X, or −1 where the caller did not ask for it. */
  readonly #columnOf: Int32Array;
  /** The cells of the label, id and group fields. */
  readonly #kept = new Map<number, Label[]>();
  #missing = 0;

  constructor(shape: TableShape, options: ReadOptions) {
    const { rows, fields } = shape;
    if (rows === 0) throw badFile("The file has no rows of data. Check that it was saved whole.");
    checkShape(rows, 0);
    this.#shape = shape;
    this.#options = options;
    this.#roles = assignRoles(fields, options, shape.usualLabel);
    const { label, id, group, ignored } = this.#roles;
    for (const field of [label, id, group]) if (field !== undefined) this.#kept.set(field, new Array(rows));

    const found: string[] = [];
    this.#firstFeature = Int32Array.from(fields, ({ name, categories }, field) => {
      if (this.#kept.has(field) || ignored.has(field)) return -1;
      const first = found.length;
      if (categories === undefined) found.push(name || `column ${field + 1}`);
      else for (const category of categories) found.push(`${name}=${category}`);
      return first;
    });
    if (found.length === 0) throw badFile("The file has no columns of numbers. Check its separator, and its header.");
    const names = fields.some(({ name }) => name !== undefined) ? distinctNames(found) : undefined;
    const wanted = names && options.columns;
    checkShape(rows, (wanted ?? found).length);
    this.#columnOf = wanted ? matchColumns(names, wanted) : Int32Array.from(found.keys());
    this.#featureNames = wanted ? [...wanted] : names;
    this.#X = zeros(rows, (wanted ?? found).length);

    const repeats = names?.filter((name, at) => name !== found[at]) ?? [];
    if (repeats.length > 0) this.notes.push(`Repeated column names are kept apart, as ${listed(repeats, 3)}.`);
    if (id !== undefined && options.id === undefined) this.notes.push(`${describeField(fields, id)} names the rows.`);
    for (const at of this.#roles.spareIds) this.notes.push(`${describeField(fields, at)} holds ids, and is left out.`);
    if (options.columns && !names) this.notes.push("The columns have no names, so they are taken in order.");
  }

  /** Whether a field's cells are labels, ids or groups, which go to `keep`. */
  keeps(field: number): boolean {
    return this.#firstFeature[field] < 0 && this.#kept.has(field);
  }

  /** Whether a field of numbers is a column of X. */
  needs(field: number): boolean {
    const feature = this.#firstFeature[field];
    return feature >= 0 && this.#columnOf[feature] >= 0;
  }

  keep(row: number, field: number, value: Label): void {
    const { label, group } = this.#roles;
    const absent = typeof value === "string" ? isMissing(value) : !Number.isFinite(Number(value));
    // Rows to predict need no labels.
    if (absent && (field === label || field === group) && this.#options.columns === undefined) {
      throw badFile(
        `${this.#shape.where(row, field)} has no ${field === label ? "label" : "group"} (${show(value)}). ` +
          "Fill it in, or remove that example.",
      );
    }
    (this.#kept.get(field) as Label[])[row] = value;
  }

  /** Sets a cell of X. NaN is a missing cell. */
  set(row: number, field: number, value: number, category: number = 0): void {
    const feature = this.#firstFeature[field];
    const column = feature < 0 ? -1 : this.#columnOf[feature + category];
    if (column < 0) return;
    if (!Number.isFinite(value)) this.#admit(row, field, value);
    this.#X.values[row * this.#X.columns + column] = value;
  }

  finish(): Dataset {
    const { label, id, group } = this.#roles;
    const kept = (field: number | undefined): Label[] | undefined => this.#kept.get(field ?? -1);
    const [labels, groups] = [kept(label), kept(group)];
    return {
      format: this.#shape.format,
      X: this.#X,
      y: labels && typedLabels(labels),
      featureNames: this.#featureNames,
      labelSource: label === undefined ? undefined : `c${describeField(this.#shape.fields, label).slice(1)}`,
      ids: kept(id)?.map(String),
      groups: groups && typedLabels(groups),
      missing: this.#missing,
      notes: this.notes,
    };
  }

  #admit(row: number, field: number, value: number): void {
    if (!Number.isNaN(value)) {
      throw badFile(`${this.#shape.where(row, field)} is ${value}, which is not finite. Replace it with a number.`);
    }
    if (!this.#options.allowMissing) {
      throw badFile(
        `${this.#shape.where(row, field)} is missing. Fill it in, or set ${option("allowMissing", "impute")} ` +
          "to have missing cells filled from the training rows.",
      );
    }
    this.#missing++;
  }
}

function matchColumns(names: readonly string[], wanted: readonly string[]): Int32Array {
  const present = new Set(names);
  const absent = wanted.filter((name) => !present.has(name));
  if (absent.length > 0) {
    throw badFile(
      `The file lacks ${absent.length} of the ${counted(wanted.length, "column")} needed: ${listed(absent)}. ` +
        "Columns are matched by name: add or rename these.",
    );
  }
  const columnOf = new Map(wanted.map((name, column) => [name, column]));
  if (columnOf.size < wanted.length) throw badFile("The columns to read have a name twice. Give each its own name.");
  return Int32Array.from(names, (name) => columnOf.get(name) ?? -1);
}
