import { type EvofeatError, show } from "../../data/errors.js";
import { type Column, namedBy, type Role } from "../dataset.js";
import { isNewData, type Settings } from "../read-log.js";
import { badFile, badOption, option } from "../refusals.js";
import { hasFraction } from "./cells.js";
import {
  BOOKKEEPING_NAME,
  GROUP_NAME,
  ID_NAME,
  isNumbering,
  LABEL_NAME,
  NAME_OF_NAMES,
  READ_TALLY,
  REMARK_NAME,
  WAVELENGTH,
} from "./headings.js";
import { columnsNamed, findColumn, findColumns, listed, numberKey, rejoined } from "./names.js";

/** A field's role, and the reason for it as a clause. */
export interface Verdict {
  readonly role: Role;
  readonly reason: string;
  readonly suggested?: Role;
  /** Whether an option, a model or the file's own format gave the role, so that it needs no note. */
  readonly given?: boolean;
}

/** A column of the file, or a line of a transposed one. */
export interface Field {
  readonly name?: string;
  /** Its first cells are words and not numbers: all different, or with repeats. */
  readonly text?: "distinct" | "repeated";
  /** The values of a nominal column, each of which becomes a column of X. */
  readonly categories?: readonly string[];
  /** The role that the format gives it, as Orange's flags do. */
  readonly declared?: Verdict;
}

export interface Fields {
  readonly rows: number;
  readonly fields: readonly Field[];
  /** Where the format puts the labels by custom. */
  readonly usualLabel?: number;
  /** Whether the rows have ids that are in no field, as a transposed file's header gives them. */
  readonly hasIds?: boolean;
  /** A field's first few cells, as text. */
  firstCells(field: number): readonly string[];
}

/** With fewer rows, a column of labels may well have no repeats. */
const ROWS_TO_REPEAT = 10;
/** More columns of words than this, and than of numbers, are a table that was misread or is not of numbers. */
const FEW_ANNOTATIONS = 8;
const FEW_SPARE_COLUMNS = 3;

/** A spectrum has this many wavelengths for each other column beside it, and twice that many at the least. */
const LEAST_SPECTRUM = 8;
/** With more names than this that are single words in small letters, they may be a vocabulary. */
const LEAST_VOCABULARY = 100;
export const BOOKKEEPING = "it says when or where a sample was measured, which can give its class away";
export const BESIDE_SPECTRUM = "it is no wavelength of the spectrum";

/** `Column "age"`, or `Column 3`. */
export function describeField(fields: readonly Field[], at: number): string {
  return `Column ${fields[at].name ? show(fields[at].name) : at + 1}`;
}

/**
 * Decides each field's role, for every format. Options come first, then what a model or the format says, and then what
 * the names and cells show. A field with no verdict is a measurement.
 */
export class Roles {
  readonly verdicts = new Map<number, Verdict>();
  /** Set where the labels could be in several fields. */
  refusal: EvofeatError | undefined;
  readonly #table: Fields;
  readonly #settings: Settings;
  readonly #names: (string | undefined)[];
  readonly #wanted: ReadonlySet<string>;

  constructor(table: Fields, settings: Settings) {
    this.#table = table;
    this.#settings = settings;
    this.#names = table.fields.map(({ name }) => name);
    this.#wanted = new Set((settings.allColumns ?? settings.columns)?.map(numberKey));
    this.#followOptions();
    this.#followTraining();
    this.#followFormat();
    this.#findNamedLabel();
    this.#findIds();
    this.#findWordedLabel();
    this.#setWordsAside();
    this.#setBookkeepingAside();
    this.#setReferenceValuesAside();
  }

  /** The field that is the label, the id or the group. */
  holder(role: "label" | "id" | "group"): number | undefined {
    // One column may be named as both the id and the group.
    const { id } = this.#settings;
    if (role === "id" && id !== undefined) return findColumn(this.#names, id, "id");
    return [...this.verdicts].find(([, verdict]) => verdict.role === role)?.[0];
  }

  #followOptions(): void {
    const settings = this.#settings;
    const give = (at: number, role: Role, by: string): void => {
      const earlier = this.verdicts.get(at)?.role;
      if (earlier !== undefined && earlier !== role && (earlier === "label" || role === "measurement")) {
        const clash =
          earlier === "label"
            ? "holds the labels, so it cannot be the id, the group, ignored or"
            : "has another role, so it cannot be";
        throw badOption(`${describeField(this.#table.fields, at)} ${clash} kept as a measurement.`, by);
      }
      if (earlier === undefined) this.verdicts.set(at, { role, reason: namedBy(by), given: true });
    };
    for (const role of ["label", "group", "id"] as const) {
      const column = settings[role];
      if (column !== undefined && column !== false) give(findColumn(this.#names, column, role), role, role);
    }
    for (const by of ["ignore", "keep"] as const) {
      for (const column of rejoined(settings[by] ?? [], this.#names)) {
        const isForLabels = by === "ignore" && columnsNamed(settings.labelHeadings ?? [], column).length > 0;
        if (isForLabels && columnsNamed(this.#names, column).length === 0) continue;
        for (const at of findColumns(this.#names, column, by)) give(at, by === "keep" ? "measurement" : "left-out", by);
      }
    }
  }

  #followTraining(): void {
    const { id, label, group, aside = [], width } = this.#settings.like ?? {};
    const count = this.#names.length;
    const find = (column: Column | undefined): number[] => {
      if (typeof column !== "number") return column === undefined ? [] : columnsNamed(this.#names, column);
      // Positions hold in a file as wide as the training file, and in one that lacks just its labels.
      if (this.#names.some((name) => name !== undefined) && this.#wanted.size > 0) return [];
      if (count === width) return [column - 1];
      const lacksLabel = typeof label === "number" && count + 1 === width && this.#seeksLabel();
      return lacksLabel && column !== label ? [column - (column > label ? 2 : 1)] : [];
    };
    const give = (column: Column | undefined, role: Role): void => {
      for (const at of find(column).filter((at) => at < count && this.#isFree(at)))
        this.verdicts.set(at, { role, reason: "so it was in the training file", given: true });
    };
    give(group, this.holder("group") === undefined ? "group" : "annotation");
    for (const column of aside) give(column, "annotation");
    if (!this.#table.hasIds) give(id, this.holder("id") === undefined ? "id" : "annotation");
    give(label, this.#seeksLabel() ? "label" : "annotation");
  }

  #followFormat(): void {
    for (const at of this.#free(({ declared }) => declared !== undefined)) {
      const declared = this.#table.fields[at].declared as Verdict;
      const spare = declared.role === "label" && !this.#seeksLabel();
      const names = declared.role === "annotation" && this.#table.fields[at].text === "distinct";
      if (spare) this.verdicts.set(at, { role: "left-out", reason: "it holds other labels" });
      else this.verdicts.set(at, names && this.holder("id") === undefined ? { ...declared, role: "id" } : declared);
    }
    const tallies = this.#free(({ name }) => READ_TALLY.test(name ?? ""));
    // Beside those, these are tallies too. Old versions of HTSeq wrote no underscores.
    if (tallies.length > 0) tallies.push(...this.#free(({ name = "" }) => /^(__|ambiguous$)/.test(name)));
    for (const at of tallies) this.verdicts.set(at, { role: "left-out", reason: "it is a program's own tally" });
  }

  #findNamedLabel(): void {
    if (!this.#seeksLabel() && !this.#settings.labelsElsewhere) return;
    const [names, { usualLabel, fields }] = [this.#names, this.#table];
    const hasX = names.some((name) => /^x$/i.test(name ?? ""));
    // Beside an x, a y is a coordinate.
    const named = this.#free(({ name = "" }) => LABEL_NAME.test(name) && !(hasX && name.length === 1));
    const strong = named.filter((at) => names[at]?.length !== 1);
    let candidates = strong.length > 0 ? strong : named;
    const isNumeric = (at: number): boolean => !fields[at].text && !fields[at].categories;
    const usual = this.#free((_, at) => at === usualLabel);
    if (candidates.length === 1 && isNumeric(candidates[0])) {
      const [at] = candidates;
      const [weak, measured] = [strong.length === 0, this.#table.firstCells(at).some(hasFraction)];
      const words = this.#free(({ text, name = "" }) => text === "repeated" && !NAME_OF_NAMES.test(name));
      if (weak && measured && (words.length > 0 || this.#settings.labelsElsewhere)) candidates = [];
      else if (usual.length > 0 && (weak || measured)) candidates = [];
      else if ((weak || measured) && !this.#settings.labelsElsewhere) candidates = [at, ...words];
    }
    if (this.#settings.labelsElsewhere) {
      for (const at of candidates) this.verdicts.set(at, { role: "left-out", reason: "it holds other labels" });
    } else if (candidates.length > 0) this.#chooseLabel(candidates, "its name says so");
    else this.#chooseLabel(usual, "the format puts the labels last");
  }

  #findIds(): void {
    const { labelCells } = this.#settings;
    const { firstCells, hasIds } = this.#table;
    // pandas writes its row numbers before a table's own ids, and neither is a measurement.
    const named = this.#free(({ name, text }, at) =>
      name === "" ? at === 0 : (text ? NAME_OF_NAMES : ID_NAME).test(name ?? ""),
    );
    const numbered = this.#free(
      ({ name = "", text }, at) => !text && isNumbering(name) && !firstCells(at).some(hasFraction),
    );
    const listedInLabels = this.#free(
      ({ name, text }, at) =>
        labelCells !== undefined &&
        (text !== undefined || named.includes(at) || numbered.includes(at) || labelCells.has(name || "\0")) &&
        (text !== "repeated" || named.includes(at) || GROUP_NAME.test(name ?? "")) &&
        firstCells(at).every((cell) => labelCells.has(cell) || labelCells.has(numberKey(cell))),
    );
    const [first] = this.#free(({ text }, at) => text === "distinct" && at === 0);
    const usual =
      named.at(-1) ?? first ?? (isNewData(this.#settings) ? (numbered[0] ?? this.#spareFirstColumn()) : undefined);
    if (this.holder("id") === undefined && !(hasIds && usual === undefined)) {
      const joins = listedInLabels.length > 0 && !listedInLabels.includes(usual);
      const id = joins ? listedInLabels[0] : usual;
      const reason = joins
        ? "the file of labels lists its values"
        : this.#names[id] && [...named, ...numbered].includes(id)
          ? "its name says so"
          : "it comes first, and names the rows";
      if (id !== undefined) this.verdicts.set(id, { role: "id", reason });
    }
    for (const at of [...named, ...numbered]) {
      if (this.#isFree(at) && at !== this.#table.usualLabel)
        this.verdicts.set(at, { role: "annotation", reason: "it holds ids" });
    }
  }

  /** In rows for a model, a first column that the model has no use for names them, whatever its heading, unless there are many such. */
  #spareFirstColumn(): number | undefined {
    const spare = this.#wanted.size > 0 && !this.#table.hasIds ? this.#free(({ text }) => text === undefined) : [];
    const cells =
      spare[0] === 0 && this.#names[0] !== undefined && spare.length <= FEW_SPARE_COLUMNS
        ? this.#table.firstCells(0)
        : [];
    return cells.length > 0 && !cells.some(hasFraction) && new Set(cells).size === cells.length ? 0 : undefined;
  }

  #findWordedLabel(): void {
    if (!this.#seeksLabel() || this.refusal !== undefined) return;
    const all = this.#free(({ text }) => text !== undefined);
    const plain = all.filter((at) => !REMARK_NAME.test(this.#names[at]?.trim() ?? ""));
    const words = plain.length > 0 ? plain : all;
    const repeated = words.filter((at) => this.#table.fields[at].text === "repeated");
    if (repeated.length === 1 && words.length > 1 && this.#table.rows >= ROWS_TO_REPEAT)
      this.#chooseLabel(repeated, "it is the only column of words that repeat");
    else this.#chooseLabel(words, "it is the only column of words");
  }

  #setWordsAside(): void {
    const words = this.#free(({ text }) => text !== undefined);
    const isMisread = words.length > Math.max(FEW_ANNOTATIONS, this.#names.length / 2);
    if (isMisread && !isNewData(this.#settings)) return;
    // Measurements that are written with a unit or a limit, as "5.1 mg" or "<0.2", must be refused and not dropped.
    const isAmount = (cell: string): boolean => /^[<>≤≥~(]\s*[-+]?\d|^[-+]?\d+[.,]\d+\s*[^\d.,]{1,8}$/.test(cell);
    for (const at of words.filter((own) => !this.#table.firstCells(own).every(isAmount))) {
      const suggested = GROUP_NAME.test(this.#names[at] ?? "") && this.#table.fields[at].text === "repeated";
      const suggestion = suggested && this.holder("group") === undefined ? { suggested: "group" as const } : {};
      this.verdicts.set(at, { role: "annotation", reason: "it holds words", ...suggestion });
    }
  }

  #setBookkeepingAside(): void {
    const named = this.#free(
      ({ name = "", text }, at) =>
        !text && BOOKKEEPING_NAME.test(name) && !this.#table.firstCells(at).some(hasFraction),
    );
    // Among word counts, "order" and "run" are words like any other.
    const isVocabulary = this.#names.filter((name) => /^\p{Ll}+$/u.test(name ?? "")).length > LEAST_VOCABULARY;
    for (const at of named)
      if (
        !isVocabulary ||
        /\P{Ll}/u.test(this.#names[at] ?? "") ||
        this.#table.firstCells(at).every((cell) => Number(cell) > 0)
      )
        this.verdicts.set(at, { role: "left-out", reason: BOOKKEEPING });
  }

  /** Beside a spectrum stand the sample's other reference values, which a new sample will not have and which flatter a score. */
  #setReferenceValuesAside(): void {
    if (!this.#settings.target || isNewData(this.#settings)) return;
    const all = this.#free(({ text, categories }) => !text && !categories);
    const others = all.filter((at) => !WAVELENGTH.test(this.#names[at]?.trim() ?? ""));
    if (all.length - others.length < LEAST_SPECTRUM * Math.max(2, others.length)) return;
    for (const at of others) this.verdicts.set(at, { role: "left-out", reason: BESIDE_SPECTRUM });
  }

  #chooseLabel(candidates: readonly number[], reason: string): void {
    if (candidates.length === 1 || (candidates.length > 1 && isNewData(this.#settings))) {
      this.verdicts.set(candidates[0], { role: "label", reason });
    } else if (candidates.length > 1) {
      const mayGroup =
        this.#settings.group === undefined &&
        candidates.some((at) => this.#table.fields[at].text && !LABEL_NAME.test(this.#names[at] ?? ""));
      this.refusal = badFile(
        `The columns ${listed(candidates.map((at) => this.#names[at] || at + 1))} could each hold the labels. ` +
          `Name one with ${option("label")}.` +
          (mayGroup
            ? ` If another says which rows belong together, as a patient does, name it with ${option("group")}.`
            : ""),
        "label",
      );
    }
  }

  #seeksLabel(): boolean {
    const { label, labelsElsewhere } = this.#settings;
    return label === undefined && !labelsElsewhere && this.holder("label") === undefined;
  }

  #isFree(at: number): boolean {
    const name = this.#names[at];
    return (
      !this.verdicts.has(at) && !(name !== undefined && this.#wanted.size > 0 && this.#wanted.has(numberKey(name)))
    );
  }

  /** The fields that pass a test, have no role yet, and are not among the columns that the caller asked for. */
  #free(test: (field: Field, at: number) => boolean): number[] {
    const { fields } = this.#table;
    return [...fields.keys()].filter((at) => test(fields[at], at) && this.#isFree(at));
  }
}
