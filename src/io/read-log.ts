import type { EvofeatError } from "../data/errors.js";
import type { ColumnRole, Dataset, Note, ReadOptions } from "./dataset.js";
import type { OptionName } from "./refusals.js";

/** What a format's reader gives. Its labels and groups are spelt as in the file, and no row has been dropped. */
export type Table = Omit<Dataset, "notes" | "remarks" | "roles">;

/** The caller's options, and what the other steps of a read tell a format's reader. */
export interface Settings extends ReadOptions {
  readonly log: ReadLog;

  /** The labels come from a second file or from notes above the table, so no column holds them. */
  readonly labelsElsewhere?: boolean;
  /** The cells of the file of labels. Finding them in the data shows where its ids are. */
  readonly labelCells?: ReadonlySet<string>;
  /** Its first line, whose columns `ignore` may name too. */
  readonly labelHeadings?: readonly string[];
}

/** Whether the rows are for a fitted model, and so need no labels. */
export function isNewData({ columns, like }: ReadOptions): boolean {
  return columns !== undefined || like !== undefined;
}

/** What a read has found so far. It outlives a refusal, so that a page can still show the columns. */
export class ReadLog {
  readonly notes: Note[] = [];
  #roles: () => ColumnRole[] = () => [];
  /** For each row that has no label, the refusal to give if it needs one. */
  readonly unlabelled = new Map<number, () => EvofeatError>();
  /** Each row's first fault, held back until it is known which rows are wanted. */
  readonly faults = new Map<number, () => EvofeatError>();
  /** The sheets of the data's workbook and of the labels', and the one that was read. */
  readonly sheets: { data: readonly string[]; labels: readonly string[]; read?: string } = { data: [], labels: [] };
  /** How many of the wanted columns were found by name. */
  namesFound = 0;
  readonly #choosesRows: boolean;

  constructor({ classes, skipUnlabelled }: ReadOptions) {
    this.#choosesRows = classes !== undefined || skipUnlabelled === true;
  }

  get roles(): ColumnRole[] {
    const roles = this.#roles();
    this.roles = roles;
    return roles;
  }

  set roles(roles: ColumnRole[]) {
    this.#roles = () => roles;
  }

  /** Adds roles that are made only when next read. Held while a wide table is filled, they would cost much memory. */
  addRoles(describe: () => ColumnRole[]): void {
    const earlier = this.roles;
    this.#roles = () => earlier.concat(describe());
  }

  note(message: string, option?: OptionName, column?: string): void {
    this.notes.push({ message, ...(option && { option }), ...(column !== undefined && { column }) });
  }

  /** Refuses a row's cell: at once, unless the row may yet be passed over. */
  fault(row: number, refusal: () => EvofeatError): void {
    if (!this.#choosesRows) throw refusal();
    if (!this.faults.has(row)) this.faults.set(row, refusal);
  }
}
