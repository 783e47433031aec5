import type { Dense } from "../../data/dense.js";
import { show } from "../../data/errors.js";
import type { Label } from "../../data/interfaces.js";
import type { Sparse } from "../../data/sparse.js";
import type { Column, Dataset, Reading, Units } from "../dataset.js";
import { isNewData, type Settings, type Table } from "../read-log.js";
import { badFile, checkShape, option } from "../refusals.js";
import { type CellStore, cellStore, readsSparse } from "./cell-store.js";
import { isMissing } from "./cells.js";
import { findCounters } from "./counters.js";
import { matchColumns } from "./match-columns.js";
import { distinctNames, listed } from "./names.js";
import { type OtherGrid, otherGrid } from "./other-grid.js";
import { countMissing, denseCore, without } from "./reshape.js";
import { describeRoles, noteRoles } from "./role-report.js";
import { describeField, type Fields, Roles } from "./roles.js";

export interface TableShape extends Fields {
  readonly format: Dataset["format"];
  /** Whether the format says that the rows are series, in which no column can be left out. */
  readonly isSeries?: boolean;
  /** Whether the format leaves zeros out. */
  readonly listsEntries?: boolean;
  readonly units?: Units;
  /** A cell's place in the file, such as `Line 3, column 2`. */
  where(row: number, field: number): string;
}

/** How many columns that are set aside keep their cells for the leak check, and their names for a model. */
const MOST_ASIDE = 32;

/** A cell of this many words is a sentence. */
const SENTENCE_WORDS = 4;

function noNumbers({ fields, firstCells }: Fields): Error {
  const isSentence = (cell: string): boolean => (cell.match(/\p{L}+(\s|$)/gu)?.length ?? 0) >= SENTENCE_WORDS;
  if (!fields.slice(0, MOST_ASIDE).some((_, at) => firstCells(at).some(isSentence)))
    return badFile("The file has no columns of numbers. Check its separator, and its header.");
  return badFile(
    "The file holds sentences, and no columns of numbers. Turn each text into numbers first: word counts, or an embedding such as Transformers.js gives.",
  );
}

/** Sorts a table's cells into X, labels, ids and groups, in any order. Every format's reader fills one. */
export class Collector {
  readonly #shape: TableShape;
  readonly #settings: Settings;
  readonly #roles: Roles;
  readonly #label: number | undefined;
  readonly #group: number | undefined;
  readonly #cells: CellStore;
  readonly #otherGrid: OtherGrid | undefined;
  readonly #unshared: Dataset["unshared"];
  readonly #featureNames: string[] | undefined;
  /** Each field's first feature, or −1. A nominal field has one feature for each category. */
  readonly #firstFeature: Int32Array;
  /** Each feature's column in X, or −1 where the caller did not ask for it. */
  readonly #columnOf: Int32Array;
  /** The cells of the fields that are no measurements. */
  readonly #kept = new Map<number, Label[]>();
  /** Where the fields begin among the log's roles. */
  readonly #firstRole: number;
  #missing = 0;

  constructor(shape: TableShape, settings: Settings) {
    const { rows, fields } = shape;
    const { log, columns } = settings;
    if (rows === 0) throw badFile("The file has no rows of data. Check that it was saved whole.");
    checkShape(rows, 0);
    this.#shape = shape;
    this.#settings = settings;
    const roles = new Roles(shape, settings);
    this.#roles = roles;
    this.#firstRole = log.roles.length;
    log.addRoles(describeRoles(shape, roles.verdicts, settings.transpose ? "line" : "column"));
    if (roles.refusal) throw roles.refusal;
    [this.#label, this.#group] = [roles.holder("label"), roles.holder("group")];
    for (const field of [this.#label, roles.holder("id"), this.#group, ...this.#aside()])
      if (field !== undefined) this.#kept.set(field, new Array(rows));

    const found: string[] = [];
    this.#firstFeature = Int32Array.from(fields, ({ name, categories }, field) => {
      if ((roles.verdicts.get(field)?.role ?? "measurement") !== "measurement") return -1;
      const first = found.length;
      if (categories === undefined) found.push(name || `column ${field + 1}`);
      else for (const category of categories) found.push(`${name}=${category}`);
      return first;
    });
    if (found.length === 0) throw noNumbers(shape);
    const isNamed = fields.some(({ name }) => name !== undefined);
    const wanted = isNamed ? columns : undefined;
    this.#otherGrid = wanted && otherGrid(found, wanted, shape.units, settings);
    const read = this.#otherGrid?.names ?? wanted;
    const width = (read ?? found).length;
    const isSparse = !this.#otherGrid && readsSparse(settings, rows * width, shape.listsEntries === true);
    this.#cells = cellStore(rows, width, isSparse);
    const match = read && matchColumns(found, read, settings);
    this.#unshared = settings.sharedOnly && !this.#otherGrid ? match?.unshared : undefined;
    this.#columnOf = match?.columnOf ?? Int32Array.from(found.keys());
    this.#featureNames = wanted ? [...wanted] : isNamed ? distinctNames(found) : undefined;
    for (const column of this.#unshared ? [] : (match?.unshared.absent ?? [])) {
      for (let row = 0; row < rows; row++) this.#cells.add(row, column, Number.NaN);
      this.#missing += rows;
    }

    const repeats = wanted ? [] : (this.#featureNames?.filter((name, at) => name !== found[at]) ?? []);
    if (repeats.length > 0) log.note(`Repeated column names are kept apart, as ${listed(repeats, 3)}.`);
    if (columns && !isNamed) log.note("The columns have no names, so they are taken in order.");
  }

  /** Whether a field's cells go to `keep`: labels, ids, groups and annotations. */
  keeps(field: number): boolean {
    return this.#firstFeature[field] < 0 && this.#kept.has(field);
  }

  /** Whether a field of numbers is a column of X. */
  needs(field: number): boolean {
    const feature = this.#firstFeature[field];
    return feature >= 0 && this.#columnOf[feature] >= 0;
  }

  /** `absent` is for a format that has its own mark for a missing cell, and in which NA may be a class. */
  keep(row: number, field: number, value: Label, absent?: boolean): void {
    (this.#kept.get(field) as Label[])[row] = value;
    if (field !== this.#label && field !== this.#group) return;
    if (!(absent ?? (typeof value === "string" ? isMissing(value) : !Number.isFinite(Number(value))))) return;
    const { log } = this.#settings;
    const place = this.#shape.where(row, field);
    if (field === this.#label) {
      const advice = `Fill it in, or pass over such rows with ${option("skipUnlabelled")}.`;
      log.unlabelled.set(row, () => badFile(`${place} has no label (${show(value)}). ${advice}`, "skipUnlabelled"));
    } else if (!isNewData(this.#settings)) {
      log.fault(row, () => badFile(`${place} has no group (${show(value)}). Fill it in, or remove that example.`));
    }
  }

  /** Gives a cell of X its value, or one of its parts where the format has several. NaN is a missing cell. */
  set(row: number, field: number, value: number, category: number = 0): void {
    const feature = this.#firstFeature[field];
    const column = feature < 0 ? -1 : this.#columnOf[feature + category];
    if (column < 0) return;
    if (!Number.isFinite(value)) this.#admit(row, field, value);
    this.#cells.add(row, column, value);
  }

  finish(): Table {
    const { log } = this.#settings;
    const { fields } = this.#shape;
    const read = this.#cells.finish();
    const X = this.#otherGrid?.convert(read) ?? read;
    const counters = this.#leaveOutCounters(X);
    for (const field of this.#aside()) {
      const cells = this.#kept.get(field);
      if (cells) log.roles[this.#firstRole + field] = { ...log.roles[this.#firstRole + field], cells };
    }
    noteRoles(fields, this.#roles.verdicts, this.#settings);
    const kept = (field: number | undefined): Label[] | undefined => this.#kept.get(field ?? -1);
    return {
      format: this.#shape.format,
      X: without(X, new Set(), counters),
      y: kept(this.#label),
      featureNames: this.#featureNames?.filter((_, column) => !counters.has(column)),
      labelSource: this.#label === undefined ? undefined : `c${describeField(fields, this.#label).slice(1)}`,
      ids: kept(this.#roles.holder("id"))?.map(String),
      groups: kept(this.#group),
      missing: this.#missing === 0 ? 0 : countMissing(X),
      ...(this.#unshared && { unshared: this.#unshared }),
      reading: {
        ...this.#reading(),
        features: X.columns - counters.size,
        ...(this.#shape.units && { units: this.#shape.units }),
      },
    };
  }

  /** The columns of X that only number the rows. In a table sorted by class, they would give the class away. */
  #leaveOutCounters(X: Dense | Sparse): Set<number> {
    const left = new Set<number>();
    if (isNewData(this.#settings) || this.#shape.isSeries || this.#settings.series || this.#settings.channels)
      return left;
    const { roles } = this.#settings.log;
    const { core, places } = denseCore(X);
    for (const at of findCounters(core)) {
      const column = places[at];
      const field = this.#firstFeature.indexOf(column);
      if (this.#roles.verdicts.has(field)) continue;
      const verdict = { role: "left-out", reason: "it counts the rows" } as const;
      this.#roles.verdicts.set(field, verdict);
      const { rows, columns, values } = core;
      const preview = Array.from({ length: Math.min(5, rows) }, (_, row) => String(values[row * columns + at]));
      roles[this.#firstRole + field] = { ...roles[this.#firstRole + field], ...verdict, preview };
      left.add(column);
    }
    return left;
  }

  #aside(): number[] {
    return [...this.#roles.verdicts]
      .filter(([, { role }]) => role === "annotation" || role === "left-out")
      .map(([field]) => field)
      .slice(0, MOST_ASIDE);
  }

  #reading(): Reading {
    const { fields } = this.#shape;
    const isNamed = this.#featureNames !== undefined;
    const known = (field: number | undefined): Column | undefined =>
      field === undefined ? undefined : isNamed ? fields[field].name : field + 1;
    const id = this.#roles.holder("id");
    const others = [...this.#roles.verdicts]
      .filter(([field, { role }]) => role !== "measurement" && ![id, this.#label, this.#group].includes(field))
      .flatMap(([field]) => known(field) ?? []);
    return {
      transpose: this.#settings.transpose === true,
      id: known(id),
      label: known(this.#label),
      group: known(this.#group),
      aside: isNamed ? others.slice(0, MOST_ASIDE) : others,
      width: isNamed ? undefined : fields.length,
    };
  }

  #admit(row: number, field: number, value: number): void {
    const { log, allowMissing, like } = this.#settings;
    if (Number.isNaN(value)) this.#missing++;
    if ((Number.isNaN(value) && allowMissing) || log.faults.has(row)) return;
    const place = this.#shape.where(row, field);
    const remedy = `${like ? "fit the model again with" : "set"} ${option("allowMissing")}`;
    log.fault(row, () =>
      Number.isNaN(value)
        ? badFile(
            `${place} is missing. Fill it in, or ${remedy} to have missing cells filled from the training rows.`,
            "allowMissing",
          )
        : badFile(`${place} is ${value}, which is not finite. Replace it with a number.`),
    );
  }
}
