import {
  binDirections,
  correlate,
  fitEnd,
  gatherPixels,
  logRow,
  normalizeCells,
  normalizeRow,
  poolDirections,
  poolFilters,
  quantizeRow,
  rankRow,
  shareRow,
  shiftRow,
  squashRow,
} from "../representations";
import { medianAndSpread } from "../representations/median";
import { blank, expectNear, expectValues, place } from "./memory";

describe("shiftRow", () => {
  test("subtracts, then divides", () => {
    const row = place<f64>([1, 3, 7]);
    shiftRow(row, 3, 1, 2);
    expectValues<f64>(row, [0, 1, 3]);
  });
});

describe("normalizeRow", () => {
  test("gives length 1, even where the squares would vanish", () => {
    const row = place<f64>([3e-200, 0, -4e-200]);
    normalizeRow(row, 3, false);
    expectValues<f64>(row, [0.6, 0, -0.8]);
  });

  test("centred, gives mean 0 and deviation 1, and zeros for a constant row", () => {
    const row = place<f64>([5, 9, 5, 9]);
    normalizeRow(row, 4, true);
    expectValues<f64>(row, [-1, 1, -1, 1]);
    const constant = place<f64>([0.1, 0.1, 0.1]);
    normalizeRow(constant, 3, true);
    expectValues<f64>(constant, [0, 0, 0], 0);
  });
});

describe("shareRow", () => {
  test("scales to the total, lets zeros pass, and refuses a sum that cancels", () => {
    const row = place<f64>([1, 0, 3]);
    expect(shareRow(row, 3, 100)).toBeTruthy();
    expectValues<f64>(row, [25, 0, 75]);
    expect(shareRow(place<f64>([0, 0]), 2, 100)).toBeTruthy();
    expect(shareRow(place<f64>([0.1, 0.2, -0.3]), 3, 100)).toBeFalsy();
  });
});

describe("rankRow", () => {
  test("gives ties the mean of their ranks", () => {
    const ranks = blank(40);
    rankRow(place<f64>([7, -1, 7, 0, 9]), 5, ranks, blank(320));
    expectValues<f64>(ranks, [3.5, 1, 3.5, 2, 5]);
  });

  test("deals a crowded bucket out again", () => {
    const ranks = blank(96);
    rankRow(place<f64>([1e9, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1]), 12, ranks, blank(544));
    expectValues<f64>(ranks, [12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1]);
  });
});

describe("logRow", () => {
  test("is exact on powers of 2, subnormal ones too, and refuses 0", () => {
    const row = place<f64>([1, 1024, 0.125, 5e-324, Math.SQRT2]);
    expect(logRow(row, 5, 0, Math.LN2)).toBeTruthy();
    expectValues<f64>(row, [0, 10, -3, -1074], 0);
    expectNear(load<f64>(row, 32), 0.5, 1e-15);
    expect(logRow(place<f64>([4, -1]), 2, 1, Math.LN2)).toBeFalsy();
  });
});

describe("squashRow", () => {
  test("gives ±spread·ln 2 at ¾ of a spread from the median, and 0 where there is no spread", () => {
    const row = place<f64>([4, -2, 50]);
    squashRow(row, 3, place<f64>([1, 1, 1]), place<f64>([4, 4, 0]), blank(32));
    expectValues<f64>(row, [4 * Math.LN2, -4 * Math.LN2, 0]);
  });
});

describe("medianAndSpread", () => {
  test("takes the mean of the two middle values, and the mean distance from it", () => {
    const medians = blank(24);
    const spreads = blank(24);
    medianAndSpread(place<f64>([9, 5, 0, 1, 5, 0, 4, 5, 8, 2, 5, 0]), 4, 3, medians, spreads, blank(64));
    expectValues<f64>(medians, [3, 5, 0]);
    expectValues<f64>(spreads, [2.5, 0, 2]);
  });
});

describe("correlate", () => {
  test("weights values that lie a stride apart", () => {
    const target = blank(64);
    correlate(place<f64>([1, 2, 4, 8, 16, 0, 0, 0, 0, 0]), 3, place<f64>([-1, 2]), 2, 2, target);
    expectValues<f64>(target, [7, 14, 28]);
  });
});

describe("fitEnd", () => {
  test("combines the shapes as the basis combines to the values", () => {
    const target = blank(16);
    fitEnd(place<f64>([3, 5]), 2, 2, place<f64>([0, 1, 1, 0]), place<f64>([1, 2, 10, 20]), 2, target);
    expectValues<f64>(target, [35, 70]);
  });
});

describe("quantizeRow and poolFilters", () => {
  test("find the outputs −1, −1, 2, 2, 2 of a filter that passes over one spike, and count no tie", () => {
    const levels = blank(80);
    const tripled = blank(80);
    const scale = quantizeRow(place<f64>([7, 7, 8, 7, 7]), 5, 4, levels, tripled);
    expectValues<i32>(levels + 20, [0, scale, 0], 0);
    const shares = blank(32);
    poolFilters(levels, tripled, scale, 5, 1, 1, place<u8>([2, 3, 4]), place<f64>([-9, -1, 1.9, 2]), blank(64), shares);
    expectValues<f64>(shares, [1, 0.6, 0.6, 0]);
  });
});

describe("gatherPixels", () => {
  test("reads through the indices, from the darkest pixel up", () => {
    const target = blank(48);
    const scale = gatherPixels(place<f64>([1, 2, 3, 5]), 2, 2, place<i32>([0, 0, 1]), 3, place<i32>([1, 0]), 2, target);
    expectValues<f64>(target, [2, 2, 4, 0, 0, 1]);
    expectNear(scale, 0.25);
  });
});

describe("binDirections", () => {
  test("shares a gradient of (−1, 1), at three eighths of a turn, equally between bins 1 and 2 of 4", () => {
    const pixels = place<f64>([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0]);
    const results = blank(48);
    binDirections(pixels + 32, 1, 3, 1, 4, results, results + 16, results + 32);
    expect(load<i32>(results)).toBe(1);
    expectNear(load<f32>(results, 16), sqrt(Math.SQRT2) / 2, 1e-6);
    expectNear(load<f32>(results, 32), sqrt(Math.SQRT2) / 2, 1e-6);
  });
});

describe("poolDirections and normalizeCells", () => {
  test("wrap the last bin round to the first, and give √(h / 1.3·Σh) for a single cell", () => {
    const patches = blank(4 * 3 * 16);
    const side = place<f32>([0, 0, 0, 1, 0, 0, 0, 0]);
    poolDirections(place<i32>([1]), place<f32>([1]), place<f32>([3]), 1, side, 1, side, 1, patches);
    const histogram = blank(16);
    normalizeCells(patches, 1, 2, histogram);
    expectValues<f64>(histogram, [sqrt(3 / 5.2), sqrt(1 / 5.2)]);
  });
});
