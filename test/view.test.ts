import { expect, test } from "vitest";
import { Random } from "../src/data/random.js";
import { View } from "../src/data/view.js";

const [ROWS, COLUMNS] = [3, 400];
const cell = (row, column) => 1000 * row + column;

test.each([Array, Float32Array, Float64Array])(
  "any panel of any choice of columns reads the right cells of %o",
  (Line) => {
    const random = new Random(1);
    const lines = Array.from({ length: ROWS }, (_, row) => Line.from({ length: COLUMNS }, (_, at) => cell(row, at)));
    const whole = new View({ columns: COLUMNS, lines, rowIndex: null, columnIndex: null, complete: true });
    for (let draw = 0; draw < 200; draw++) {
      // Single columns, and runs on both sides of the length at which they are copied whole.
      const picked = Array.from({ length: 8 }, () => {
        const [start, length] = [random.below(COLUMNS - 50), random.below(2) ? 1 : 1 + random.below(50)];
        return Array.from({ length }, (_, at) => start + at);
      }).flat();
      const column = random.below(picked.length);
      const columns = 1 + random.below(picked.length - column);
      const target = new Float64Array(2 * columns);
      whole.selectColumns(picked).read({ row: 1, rows: 2, column, columns }, target);
      const wanted = [1, 2].flatMap((row) => picked.slice(column, column + columns).map((at) => cell(row, at)));
      expect([...target]).toEqual(wanted);
    }
  },
);
