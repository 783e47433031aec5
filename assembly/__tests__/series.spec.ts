import { intervalQuantiles, spectrumOf, sumChannels } from "../representations/intervals";
import { matchShapelets } from "../representations/shapelets";
import { describeWindows, gatherChannel } from "../representations/windows";
import { blank, expectValues, place } from "./memory";

describe("gatherChannel", () => {
  test("takes every second value, scales it, and holds a far one", () => {
    const doubles = blank(24);
    const singles = blank(12);
    gatherChannel(place<f64>([3, 9, 5, 9, 1e99]), 2, 3, 1, 0.5, doubles, singles);
    expectValues<f64>(doubles, [1, 2, 1e4]);
    expectValues<f32>(singles, [1, 2, 1e4]);
  });
});

describe("describeWindows", () => {
  test("gives the scale and squares of centred windows, or of plain ones with no floor", () => {
    const values = place<f32>([1, 2, 3, 2, 0, 0, 0, 0]);
    const scales = blank(16);
    const squares = blank(16);
    describeWindows(values, 2, place<i32>([0, 8]), 2, 3, scales, squares);
    expectValues<f32>(scales, [0.5, sqrt(1.0 / 3)], 1e-6);
    expectValues<f32>(squares, [0.5, 0]);
    describeWindows(values, 2, place<i32>([0, 8]), 2, 0, scales, squares);
    expectValues<f32>(scales, [1, 1]);
    expectValues<f32>(squares, [10, 8]);
  });
});

describe("matchShapelets", () => {
  test("finds the piece 1, 2, 1 at its first place, and counts the near places", () => {
    const block = blank(160);
    store<f32>(block, 6);
    store<f32>(block, 3.5, 32);
    for (let tap = 0; tap < 3; tap++) store<f32>(block + 64 + 32 * tap, tap == 1 ? -4 : -2);
    const target = blank(192);
    const values = place<f32>([0, 1, 2, 1, 2, 1]);
    matchShapelets(values, place<f32>([1, 1, 1, 1]), place<f32>([5, 6, 9, 6]), blank(4), 1, 4, 1, 3, block, target);
    expectValues<f64>(target, [0, sqrt(5.0)], 1e-6);
    expectValues<f64>(target + 64, [1, 0]);
    expectValues<f64>(target + 128, [4, 0]);
  });
});

describe("sumChannels", () => {
  test("adds the first and third channels, or their steps", () => {
    const values = place<f64>([1, 2, 4, 9, 9, 9, 10, 30, 20, 0]);
    const target = blank(32);
    sumChannels(values, place<i32>([0, 48]), 2, 3, false, target);
    expectValues<f64>(target, [11, 32, 24]);
    sumChannels(values, place<i32>([0, 48]), 2, 3, true, target);
    expectValues<f64>(target, [21, -8]);
  });
});

describe("spectrumOf", () => {
  test("puts a wave of two turns at the second frequency, whatever its level", () => {
    const target = blank(32);
    spectrumOf(place<f64>([6, 5, 4, 5, 6, 5, 4, 5]), 8, 8, blank(128), target);
    expectValues<f64>(target, [0, 4, 0, 0]);
  });
});

describe("intervalQuantiles", () => {
  test("gives the whole's least and greatest, less its mean, and then the medians of three halves", () => {
    const target = blank(64);
    const values = place<f64>([8, 1, 7, 2, 6, 3, 5, 4]);
    expect<usize>(intervalQuantiles(values, values, 8, 2, 8, blank(400), target) - target).toBe(40);
    expectValues<f64>(target, [1, 3.5, 7, 6, 5]);
  });
});
