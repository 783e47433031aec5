// Where a reader's cells go: into dense rows, or into sparse ones.
import type { Dense } from "../../data/dense.js";
import { zeros } from "../../data/dense.js";
import type { Sparse } from "../../data/sparse.js";
import { ascends, joinLines, sortedLine, sparseLines } from "../../data/sparse.js";
import type { ReadOptions } from "../dataset.js";
import { checkShape } from "../refusals.js";

/** Under `sparse: "auto"`, a smaller table is dense. */
const MOST_DENSE_CELLS = 1 << 22;

/** Takes cells in any order. Those that it is not given are 0, and those that it is given twice add up. */
export interface CellStore {
  add(row: number, column: number, value: number): void;
  finish(): Dense | Sparse;
}

/** Whether a table of this size is read as sparse rows. `listsEntries` says that its format leaves zeros out. */
export function readsSparse({ sparse }: ReadOptions, cells: number, listsEntries: boolean): boolean {
  return sparse === "auto" ? listsEntries && cells > MOST_DENSE_CELLS : sparse === true;
}

export function cellStore(rows: number, columns: number, sparse: boolean): CellStore {
  checkShape(rows, columns, sparse ? 0 : undefined);
  if (sparse) return new EntryStore(rows, columns);
  const X = zeros(rows, columns);
  return {
    add(row, column, value): void {
      const at = row * columns + column;
      X.values[at] = X.values[at] === 0 ? value : X.values[at] + value;
    },
    finish: () => X,
  };
}

class EntryStore implements CellStore {
  readonly #shape: Pick<Sparse, "rows" | "columns">;
  #count = 0;
  /** Each entry's row and column. */
  #places = new Int32Array(2048);
  #values = new Float64Array(1024);

  constructor(rows: number, columns: number) {
    this.#shape = { rows, columns };
  }

  add(row: number, column: number, value: number): void {
    if (value === 0) return;
    if (this.#count === this.#values.length) this.#grow();
    this.#places[2 * this.#count] = row;
    this.#places[2 * this.#count + 1] = column;
    this.#values[this.#count++] = value;
  }

  #grow(): void {
    checkShape(0, 0, this.#count);
    const size = Math.ceil(1.5 * this.#count);
    const [places, values] = [new Int32Array(2 * size), new Float64Array(size)];
    places.set(this.#places);
    values.set(this.#values);
    [this.#places, this.#values] = [places, values];
  }

  finish(): Sparse {
    const [{ rows, columns }, places, count] = [this.#shape, this.#places, this.#count];
    const indptr = new Int32Array(rows + 1);
    for (let at = 0; at < count; at++) indptr[places[2 * at] + 1]++;
    for (let row = 0; row < rows; row++) indptr[row + 1] += indptr[row];
    const [next, indices, values] = [indptr.slice(), new Int32Array(count), new Float64Array(count)];
    for (let at = 0; at < count; at++) {
      const to = next[places[2 * at]]++;
      indices[to] = places[2 * at + 1];
      values[to] = this.#values[at];
    }
    const X = { rows, columns, indptr, indices, values };
    const lines = sparseLines(X);
    return lines.every((line) => ascends(line.indices)) ? X : joinLines(lines.map(sortedLine), columns);
  }
}
