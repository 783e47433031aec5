import { countSubsets, informationOfBand, tableSubsets } from "../information/band";
import { countClassStates } from "../information/class-counts";
import { conditionalInformation, listCells } from "../information/conditional";
import {
  fillEntropyTable,
  informationOfBytes,
  informationOfPlanes,
  informationOfThreeStates,
  sumEntropyTerms,
} from "../information/mutual-information";
import { countBoth } from "../information/popcount";
import { informationOfShortBand, informationOfShortColumns, tableTriples } from "../information/short-columns";
import { packPanel, unpackStates } from "../information/states";
import { cutColumns, surveyPanel } from "../information/survey";
import { blank, expectValues, place } from "./memory";

const SCALE: f64 = 1e15;
const UNIT: f64 = 1 / (4 * SCALE);

/** Four rows of four columns: 0 0 1 2, then 0 0 1 1, then 0 1 0 1, and a constant. */
function planes(): usize {
  return place<i64>([4, 0, 8, 0, 12, 0, 0, 0, 10, 0, 0, 0, 0, 0, 0, 0]);
}

function margins(): usize {
  return place<i32>([2, 1, 1, 2, 2, 0, 2, 2, 0, 4, 0, 0]);
}

function table(): usize {
  const terms = blank(40);
  fillEntropyTable(terms, 4, SCALE);
  return terms;
}

function sumsOf(counts: usize, groups: i32, size: i32): usize {
  const sums = blank(8 * groups);
  sumEntropyTerms(counts, groups, size, table(), sums);
  return sums;
}

function triples(): usize {
  const lines = blank(600);
  tableTriples(table(), 4, lines);
  return lines;
}

/** Of all eight planes, against a band of the first two columns. */
function bandCounts(): usize {
  const subsets = blank(2 << 14);
  tableSubsets(planes(), 2, 2, 2, subsets);
  const counts = blank(8 * 128);
  countSubsets(planes(), 2, 8, 2, subsets, true, counts);
  return counts;
}

describe("surveyPanel", () => {
  test("tells three values from four across two panels, and sums from the first value", () => {
    const survey = blank(8 * 32);
    surveyPanel(place<f64>([1, 5, 2, 7]), 2, 2, survey, 32, true);
    surveyPanel(place<f64>([3, 7, 0, 4]), 2, 2, survey, 32, false);
    const parts: f64[][] = [
      [1, 5],
      [2, 3],
      [6, 9],
      [0, 4],
      [3, 7],
      [1, 5],
      [2, 5],
    ];
    for (let part = 0; part < 7; part++) expectValues<f64>(survey + 32 * part, parts[part]);
  });
});

describe("cutColumns", () => {
  test("cuts half a deviation out or between three values, or evenly, and marks a far value", () => {
    const survey = blank(7 * 32);
    const panel = blank(8 * 24 + 24);
    // Of eight rows: −3 −1 1 3 twice over, then 0 in all but a 2 and a 4, then 0 in all but a 9.
    for (let row = 0; row < 8; row++) store<f64>(panel + 24 * row, 2 * (row % 4) - 3);
    store<f64>(panel + 8, 2);
    store<f64>(panel + 32, 4);
    store<f64>(panel + 16, 9);
    surveyPanel(panel, 8, 3, survey, 32, true);
    const cuts = blank(48);
    const far = blank(3);
    cutColumns(survey, 32, 8, 3, false, 3, cuts, far);
    expectValues<f64>(cuts, [-Math.sqrt(1.25), Math.sqrt(1.25), 1, 3, 4.5, f64.MAX_VALUE], 1e-8);
    expectValues<u8>(far, [0, 0, 0]);
    cutColumns(survey, 32, 8, 3, true, 2, cuts, far);
    expectValues<f64>(cuts, [0, 2, 4.5]);
    expectValues<u8>(far, [0, 0, 1]);
  });
});

describe("packPanel", () => {
  test("puts a value on a cut in the higher state, and packs an odd last column", () => {
    const out = blank(96);
    packPanel(place<f64>([0, 9, 1, 1, 9, 2, 2, 0, 3]), 3, 3, place<f64>([1, 2, 5, 10, 1.5, 2.5]), 3, out, 2);
    expectValues<i64>(out, [2, 0, 4, 0, 3, 0, 0, 0, 2, 0, 4, 0]);
  });

  test("starts a second word at row 64", () => {
    const panel = blank(8 * 66);
    store<f64>(panel + 8 * 65, 1);
    const out = blank(16);
    packPanel(panel, 66, 1, place<f64>([0.5]), 2, out, 2);
    expectValues<i64>(out, [0, 2]);
  });
});

describe("countBoth", () => {
  test("does not overflow its byte lanes on 40 full vectors", () => {
    const ones = blank(640);
    memory.fill(ones, 0xff, 640);
    expect<i32>(countBoth(ones, ones, 640)).toBe(5120);
  });
});

describe("countClassStates", () => {
  test("counts state 0 from the class sizes, with a class that ends inside a word", () => {
    const counts = blank(24);
    countClassStates(place<i64>([-1, 1, 0, 6]), 2, 1, 3, place<i32>([60, 70]), 2, counts);
    expectValues<i32>(counts, [0, 3, 60, 5, 0, 2]);
  });
});

describe("fillEntropyTable and sumEntropyTerms", () => {
  test("give n·log₂ n, and its sums", () => {
    expectValues<i64>(table(), [0, 0, 2 * SCALE, 3 * Math.log2(3) * SCALE, 8 * SCALE], 3);
    expectValues<i64>(sumsOf(margins(), 4, 3), [2 * SCALE, 4 * SCALE, 4 * SCALE, 8 * SCALE], 0);
  });
});

describe("mutual information with the column 0 0 1 2", () => {
  test("is its entropy, 1, ½ and 0 bits by the three-state kernel", () => {
    const out = blank(32);
    informationOfThreeStates(planes(), 2, 4, margins(), sumsOf(margins(), 4, 3), table(), UNIT, 0, 0, 4, out);
    expectValues<f64>(out, [1.5, 1, 0.5, 0]);
  });

  test("is the same by the tables for short columns", () => {
    const out = blank(32);
    informationOfShortColumns(planes(), 4, margins(), sumsOf(margins(), 4, 3), table(), UNIT, 0, 0, 4, triples(), out);
    expectValues<f64>(out, [1.5, 1, 0.5, 0]);
  });

  test("is the same by planes", () => {
    const out = blank(32);
    informationOfPlanes(planes(), 2, 4, 3, margins(), sumsOf(margins(), 4, 3), table(), UNIT, 0, 0, 4, blank(12), out);
    expectValues<f64>(out, [1.5, 1, 0.5, 0]);
  });

  test("is the same by bytes, once they are unpacked", () => {
    const bytes = blank(16);
    unpackStates(planes(), 2, 4, 4, 3, bytes);
    expectValues<u8>(bytes, [0, 0, 1, 2, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0]);
    const out = blank(32);
    informationOfBytes(bytes, 4, 3, sumsOf(margins(), 4, 3), table(), UNIT, 0, 0, 4, blank(36), out);
    expectValues<f64>(out, [1.5, 1, 0.5, 0]);
  });
});

describe("tableTriples", () => {
  test("sums the terms of the three ways in which 4 rows split after a first cell of 2", () => {
    expectValues<i64>(triples() + 40 * 12, [4 * SCALE, 2 * SCALE, 4 * SCALE], 0);
  });
});

describe("tableSubsets and countSubsets", () => {
  test("count, for the subset of rows 2 and 3, the rows of each plane of the band", () => {
    const subsets = blank(1 << 14);
    tableSubsets(planes(), 2, 3, 1, subsets);
    expectValues<u8>(subsets + 64 * 12, [1, 2, 1, 0]);
    expectValues<u8>(subsets + 64 * 12 + 32, [1, 0, 0, 0]);
  });

  test("add to the counts so far, past what a byte holds", () => {
    const ones = blank(64);
    memory.fill(ones, 0xff, 64);
    const subsets = blank(30 << 14);
    tableSubsets(ones, 4, 1, 30, subsets);
    const counts = blank(128);
    memory.fill(counts, 0xff, 128);
    countSubsets(ones, 4, 1, 30, subsets, true, counts);
    countSubsets(ones, 4, 1, 30, subsets, false, counts);
    expectValues<u16>(counts, [480, 0]);
    expectValues<u16>(counts + 64, [480, 0]);
  });
});

describe("mutual information with the band 0 0 1 2 and 0 0 1 1", () => {
  test("is one row for each", () => {
    const out = blank(64);
    const sums = sumsOf(margins(), 4, 3);
    informationOfBand(bandCounts(), 4, margins(), sums, table(), UNIT, 0, 2, 0, 4, blank(13 * 128), out, 32);
    expectValues<f64>(out, [1.5, 1, 0.5, 0, 1, 1, 0, 0]);
  });

  test("may start at a later column", () => {
    const out = blank(32);
    const sums = sumsOf(margins(), 4, 3);
    informationOfBand(bandCounts() + 256, 4, margins(), sums, table(), UNIT, 0, 2, 1, 3, blank(13 * 128), out, 16);
    expectValues<f64>(out, [1, 0.5, 1, 0]);
  });

  test("is the same by the tables for short columns", () => {
    const out = blank(64);
    const sums = sumsOf(margins(), 4, 3);
    informationOfShortBand(
      bandCounts(),
      4,
      margins(),
      sums,
      table(),
      UNIT,
      0,
      2,
      0,
      4,
      triples(),
      blank(13 * 128),
      out,
      32,
    );
    expectValues<f64>(out, [1.5, 1, 0.5, 0, 1, 1, 0, 0]);
  });
});

describe("conditional information", () => {
  test("lists the cells of two or more rows", () => {
    const list = blank(256);
    expect<usize>(listCells(planes(), 2, 3, place<i32>([4]), 1, list)).toBe(list + 16);
    expectValues<i32>(list, [3, 0, 0, 2]);
  });

  test("given a constant, is 1 bit for columns that tell two equal classes apart, and exactly 0 for the others", () => {
    const ends = place<i32>([2, 4]);
    const byClass = blank(256);
    const byState = listCells(0, 2, 1, ends, 2, byClass);
    const end = listCells(0, 2, 1, ends + 4, 1, byState);
    const out = blank(32);
    conditionalInformation(planes(), 2, 3, byClass, byState, end, table(), UNIT, 0, 4, out);
    expectValues<f64>(out, [1, 1]);
    expectValues<f64>(out + 16, [0, 0], 0);
  });

  test("finds a bit in one column where the class is its exclusive or with the other", () => {
    // The classes are 0 0 1 1. The columns are 0 1 0 1, then 0 1 1 0, then a copy of the first, each as 2 and 3 states.
    const ends = place<i32>([2, 4]);
    for (let states = 2; states <= 3; states++) {
      const columns = blank(96);
      const bytes = 16 * (states - 1);
      for (let j = 0; j < 3; j++) store<i64>(columns + bytes * j, j === 1 ? 6 : 10);
      const byClass = blank(512);
      const byState = listCells(columns, 2, states, ends, 2, byClass);
      const end = listCells(columns, 2, states, ends + 4, 1, byState);
      const out = blank(24);
      conditionalInformation(columns, 2, states, byClass, byState, end, table(), UNIT, 0, 3, out);
      expectValues<f64>(out, [0, 1, 0]);
    }
  });
});
