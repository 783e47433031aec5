import { EvofeatError } from "../../data/errors.js";
import { log } from "../math.js";
import { allocateRow, type RowMap } from "./row-map.js";

/** Rows of length 1, or with `centred` of mean 0 and deviation 1. */
export function unitRows(columns: number, centred: boolean): RowMap {
  return {
    outputCount: columns,
    keepsZeros: !centred,
    prepare:
      (arena, input) =>
      (_, count = columns) => {
        arena.kernels.normalizeRow(input, count, centred);
        return input;
      },
  };
}

/** Rows that sum to a million. */
export function perMillion(columns: number): RowMap {
  return {
    outputCount: columns,
    keepsZeros: true,
    prepare:
      (arena, input) =>
      (row, count = columns) => {
        if (arena.kernels.shareRow(input, count, 1e6)) return input;
        throw new EvofeatError(
          "INVALID_DATA",
          `Row ${row} of X sums to zero or less, so it cannot be scaled to a million. Sums suit counts: for values of both signs, normalize by "length" or "snv".`,
          { option: "by" },
        );
      },
  };
}

/** Each value's rank in its row, from 1 up. Equal values share the mean of their ranks. */
export function rowRanks(columns: number): RowMap {
  return {
    outputCount: columns,
    cost: 8,
    prepare(arena, input) {
      const ranks = arena.reserve(8 * columns);
      const work = arena.reserve(32 * columns + 160);
      return () => {
        arena.kernels.rankRow(input, columns, ranks, work);
        return ranks;
      };
    },
  };
}

/** The logarithm of x + offset. */
export function logarithms(columns: number, offset: number, base: number): RowMap {
  return {
    outputCount: columns,
    keepsZeros: offset === 1,
    prepare(arena, input) {
      const logOfBase = log(base);
      return (row, count = columns) => {
        if (arena.kernels.logRow(input, count, offset, logOfBase)) return input;
        const values = arena.f64(input, columns);
        const column = values.findIndex((value) => value + offset <= 0);
        throw new EvofeatError(
          "INVALID_DATA",
          `X has ${values[column]} at row ${row}, column ${column}, and with an offset of ${offset}, Log needs values above ${-offset}. Raise the offset, or use Squash, which takes values of both signs.`,
          { option: "offset" },
        );
      };
    },
  };
}

/** One entry for each column. */
export interface Spreads {
  readonly medians: Float64Array;
  readonly spreads: Float64Array;
}

/** spread·asinh((x − median) / spread), or 0 where the spread is 0. */
export function squashing({ medians, spreads }: Spreads): RowMap {
  const columns = medians.length;
  return {
    outputCount: columns,
    cost: 8,
    prepare(arena, input) {
      const [centres, units, work] = [arena.put(medians), arena.put(spreads), allocateRow(arena, columns)];
      return () => {
        arena.kernels.squashRow(input, columns, centres, units, work);
        return input;
      };
    },
  };
}
