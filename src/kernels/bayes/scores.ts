import { type Dense, rowOf, zeros } from "../../data/dense.js";
import { finish } from "../../data/steps.js";
import type { View } from "../../data/view.js";
import { type Arena, roundUp } from "../arena.js";
import { classEnds, type Planes, putPlanes, visitPanels, wordsFor } from "../information/states.js";
import { type Resident, withResidents } from "../resident.js";

const BATCH_SCORES = 1 << 20;

/** What naive Bayes learned. Each matrix but `cuts` has one column a class. */
export interface Likelihoods {
  /** What a class scores before any column is seen: its log prior, less its summed log deviations if Gaussian. */
  readonly offsets: Float64Array;
  /** One row for each data column, or null if Gaussian. */
  readonly cuts: Dense | null;
  /** For each data column, the log probability of each state, or a row of means and a row of 1 ÷ deviations. */
  readonly table: Dense;
}

/** What the associative classifier keeps: its training rows, discretised and sorted by class. */
export interface RuleBase {
  readonly cuts: Dense;
  readonly planes: Planes;
  readonly classSizes: Int32Array;
  /** What one row of each class counts for. */
  readonly weights: Float64Array;
  readonly maxItems: number;
  readonly minSupport: number;
  readonly minConfidence: number;
}

function residentOf(values: Float64Array): Resident {
  return { key: values, place: (arena) => arena.put(values) };
}

function putInLanes(arena: Arena, table: Dense, lanes: number): number {
  const address = arena.allocate(8 * table.rows * lanes);
  const target = arena.f64(address, table.rows * lanes);
  for (let row = 0; row < table.rows; row++) target.set(rowOf(table, row), row * lanes);
  return address;
}

/** log p(class) + log p(row | class), up to a constant for each row. */
export function bayesScores(view: View, { offsets, cuts, table }: Likelihoods): Dense {
  const classes = offsets.length;
  const lanes = roundUp(classes, 2);
  const entries = table.rows / view.columns;
  const residents: Resident[] = [{ key: table, place: (arena) => putInLanes(arena, table, lanes) }];
  if (cuts !== null) residents.push(residentOf(cuts.values));
  const result = zeros(view.rows, classes);
  const batch = Math.ceil(BATCH_SCORES / lanes);
  for (let first = 0; first < view.rows; first += batch) {
    const count = Math.min(batch, view.rows - first);
    const part = count === view.rows ? view : view.selectRows(Array.from({ length: count }, (_, at) => first + at));
    withResidents(residents, (arena, [tableAt, cutsAt]) => {
      const { kernels } = arena;
      const scores = arena.allocate(8 * count * lanes);
      const scratch = arena.reserve(4 * view.columns);
      finish(
        visitPanels(arena, part, (panel, { row, rows, column, columns }) => {
          const entry = tableAt + 8 * column * entries * lanes;
          const out = scores + 8 * row * lanes;
          const cut = cutsAt + 8 * column * (entries - 1);
          if (cuts === null) kernels.addGaussianScores(panel, rows, columns, entry, lanes, out);
          else kernels.addCategoricalScores(panel, rows, columns, cut, entries, entry, lanes, scratch, out);
        }),
      );
      const sums = arena.f64(scores, count * lanes);
      for (let i = 0, at = first * classes; i < count; i++) {
        for (let c = 0; c < classes; c++) result.values[at++] = offsets[c] + sums[i * lanes + c];
      }
    });
  }
  return result;
}

/** For each row and class, the mean confidence of the class's rules, or 0 where it has none. */
export function ruleScores(view: View, base: RuleBase): Dense {
  const { cuts, planes, classSizes, maxItems, minConfidence } = base;
  const { columns, states } = planes;
  const classes = classSizes.length;
  const words = wordsFor(planes.rows);
  const minSupport = Math.min(base.minSupport, planes.rows + 1);
  const residents: Resident[] = [{ key: planes, place: (arena) => putPlanes(arena, planes) }, residentOf(cuts.values)];
  return withResidents(residents, (arena, [planesAt, cutsAt]) => {
    const { gatherItems, tallyRules } = arena.kernels;
    const ends = arena.put(classEnds(classSizes));
    const weights = arena.put(base.weights);
    const line = arena.reserve(8 * columns);
    const items = arena.reserve(8 * (columns * words + 1));
    const sets = arena.reserve(8 * (maxItems * words + 1));
    const counts = arena.reserve(4 * classes);
    const tallyAt = arena.reserve(16 * classes);
    const tally = arena.f64(tallyAt, 2 * classes);
    arena.u8(sets, 8 * words).fill(0xff);
    const result = zeros(view.rows, classes);
    for (let row = 0; row < view.rows; row++) {
      view.read({ row, rows: 1, column: 0, columns }, arena.f64(line, columns));
      gatherItems(line, columns, cutsAt, states, planesAt, words, items);
      tally.fill(0);
      tallyRules(
        items,
        columns,
        words,
        sets,
        maxItems,
        ends,
        weights,
        classes,
        minSupport,
        minConfidence,
        counts,
        tallyAt,
      );
      for (let c = 0; c < classes; c++) result.values[row * classes + c] = tally[2 * c] / Math.max(tally[2 * c + 1], 1);
    }
    return result;
  });
}
