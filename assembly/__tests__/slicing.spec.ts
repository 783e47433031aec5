import { crossSlicings, fillEmptySlices, matchSlices, mutateSlicing } from "../slicing/breed";
import { countDominated } from "../slicing/dominance";
import { addInformation, addInformationBySlice, addToTotals, moveColumn } from "../slicing/refine";
import { mirrorRows, scoreSlicing, toFixedPoint } from "../slicing/score";
import { blank, expectNear, expectValues, place } from "./memory";

function record(labels: u8[]): usize {
  const block = blank(128);
  for (let j = 0; j < labels.length; j++) store<u8>(block + j, labels[j]);
  return block;
}

function filled(size: i32, label: u8): usize {
  const block = blank(size);
  memory.fill(block, label, size);
  return block;
}

function count(labels: usize, size: i32, label: u8): f64 {
  let found = 0;
  for (let j = 0; j < size; j++) found += <i32>(load<u8>(labels + j) == label);
  return found;
}

/** Seven columns of entropy 4 that share 1 with each other. Column j has relevance j + 1. */
function score(child: usize, parent: usize): usize {
  const matrix = blank(4 * 49);
  for (let at = 0; at < 49; at++) store<i32>(matrix + 4 * at, at % 8 == 0 ? 4 : 1);
  const quality = blank(16);
  scoreSlicing(matrix, place<i64>([1, 2, 3, 4, 5, 6, 7]), 1, 7, 2, 64, child, parent, blank(4 * 3 * 17), quality);
  return quality;
}

describe("scoreSlicing", () => {
  test("gives m·Σrelevance ÷ Σredundancy, the diagonal included", () => {
    const own = record([0, 0, 0, 0, 0, 0, 1]);
    expectValues<f64>(score(own, own), [(6.0 * 21) / 54, 7.0 / 4]);
  });

  test("scores a child from its parent's sums", () => {
    const parent = record([0, 0, 0, 0, 0, 0, 1]);
    score(parent, parent);
    expectValues<f64>(score(record([1, 0, 0, 0, 0, 0, 1]), parent), [(5.0 * 20) / 40, (2.0 * 8) / 10]);
    store<i64>(parent + 64, 31);
    expectValues<f64>(score(record([1, 0, 0, 0, 0, 0, 1]), parent), [(5.0 * 30) / 40]);
  });
});

describe("toFixedPoint and mirrorRows", () => {
  test("round to the nearest, past 2³¹ too", () => {
    const out = blank(16);
    toFixedPoint(place<f64>([0.26, 0.74, 4e8]), 3, 10, out);
    expectValues<u32>(out, [3, 7, 4e9]);
  });

  test("fill the upper triangle", () => {
    const matrix = place<i32>([1, 0, 0, 2, 3, 0, 4, 5, 6]);
    mirrorRows(matrix, 3, 0, 2);
    mirrorRows(matrix, 3, 2, 3);
    expectValues<i32>(matrix, [1, 2, 4, 2, 3, 5, 4, 5, 6]);
  });
});

describe("breeding", () => {
  test("matchSlices renames the second parent's slices after the first's", () => {
    const child = blank(32);
    const first = record([0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2]);
    matchSlices(first, record([2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 1]), 19, 3, blank(48), child);
    expectValues<u8>(child, [0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 1]);
  });

  test("matchSlices goes by all the columns, wherever those that agree lie", () => {
    const child = blank(96);
    const first = filled(96, 0);
    const second = filled(96, 0);
    // 40 columns disagree, then 56 agree.
    memory.fill(second, 1, 40);
    matchSlices(first, second, 96, 2, blank(24), child);
    expectNear(count(child, 96, 0), 56, 0);
    // 40 columns agree, then 56 disagree.
    memory.fill(second, 0, 40);
    memory.fill(second + 40, 1, 56);
    matchSlices(first, second, 96, 2, blank(24), child);
    expectNear(count(child + 40, 56, 0), 56, 0);
    matchSlices(second, second, 96, 2, blank(24), child);
    expectNear(count(child + 40, 56, 1), 56, 0);
  });

  test("crossSlicings takes half the columns from each parent", () => {
    const child = filled(10000, 2);
    crossSlicings(filled(10000, 1), child, 10000, 7);
    expectNear(count(child, 10000, 1), 5000, 150);
    expectNear(count(child, 10000, 1) + count(child, 10000, 2), 10000, 0);
  });

  test("mutateSlicing moves the stated share, evenly to the other slices", () => {
    const labels = filled(10000, 1);
    mutateSlicing(labels, 10000, 3, 0, 7);
    expectNear(count(labels, 10000, 1), 10000, 0);
    mutateSlicing(labels, 10000, 3, 0.2, 7);
    expectNear(count(labels, 10000, 0), 1000, 90);
    expectNear(count(labels, 10000, 2), 1000, 90);
    const all = filled(100, 0);
    mutateSlicing(all, 100, 2, 1, 7);
    expectNear(count(all, 100, 1), 100, 0);
  });

  test("fillEmptySlices takes only from a slice that can spare a column, and ignores the padding", () => {
    const labels = record([1, 2, 2, 2]);
    fillEmptySlices(labels, 4, 4, 7, blank(16));
    expectValues<u8>(labels, [1]);
    for (let slice: u8 = 0; slice < 4; slice++) expectNear(count(labels, 4, slice), 1, 0);
  });
});

describe("refining", () => {
  test("addInformation adds or takes away a row of odd length", () => {
    const sums = place<f64>([10, 10, 10, 10]);
    addInformation(place<i32>([1, 2, 3, 4]), 3, -1, sums);
    expectValues<f64>(sums, [9, 8, 7, 10]);
  });

  test("addToTotals adds a row of odd length, and sums it", () => {
    const totals = place<f64>([10, 10, 10, 10]);
    expect<f64>(addToTotals(place<f64>([1, 2, 4, 8]), 3, totals)).toBe(7);
    expectValues<f64>(totals, [11, 12, 14, 10]);
  });

  test("addInformationBySlice sums a row by slice, short of its own column", () => {
    const table = blank(64);
    addInformationBySlice(place<i32>([1, 2, 4, 8]), 3, place<u8>([1, 0, 1, 0]), 4, table);
    expectValues<f64>(table, [0, 0, 0, 2, 0, 0, 0, 5]);
  });

  // Columns 0 and 1 are copies, and column 2 is independent of them. Each has entropy 1.
  test("moveColumn parts two copies, raising φ from 1 and 1 to 1 and 2", () => {
    const labels = place<u8>([0, 0, 1]);
    const totals = place<f64>([2, 2, 4, 1, 1, 1]);
    expect<i32>(moveColumn(0, 1, 1, labels, 3, 2, place<f64>([2, 2, 0, 0, 0, 1]), totals, true)).toBe(1);
    expectValues<u8>(labels, [1, 0, 1]);
    expectValues<f64>(totals, [1, 1, 1, 2, 2, 2]);
  });

  test("moveColumn never empties a slice, and under Pareto never lowers the least φ", () => {
    const table = place<f64>([2, 2, 0, 0, 0, 1]);
    const labels = place<u8>([0, 0, 1]);
    const totals = place<f64>([2, 1, 4, 1, 1, 1]);
    expect<i32>(moveColumn(2, 1, 1, labels, 3, 2, table, totals, false)).toBe(-1);
    expect<i32>(moveColumn(0, 1, 1, labels, 3, 2, table, totals, true)).toBe(-1);
    expect<i32>(moveColumn(0, 1, 1, labels, 3, 2, table, totals, false)).toBe(1);
  });
});

describe("countDominated", () => {
  test("counts neither equal points nor those that are higher somewhere", () => {
    const counts = blank(20);
    countDominated(place<i32>([0, 1, 1, 3, 4, 0, 2, 2, 4, 1]), 5, 2, 0, blank(16 * 16), counts);
    expectValues<i32>(counts, [0, 1, 1, 3, 1]);
  });

  test("adds up over blocks of 128", () => {
    const ranks = blank(4 * 130);
    for (let point = 0; point < 130; point++) store<i32>(ranks + 4 * point, point);
    const counts = blank(4 * 130);
    for (let first = 0; first < 130; first += 128) countDominated(ranks, 130, 1, first, blank(16 * 391), counts);
    expectValues<i32>(counts + 4 * 127, [127, 128, 129]);
  });
});
