import { poolLine, respondToPatches, shareColours, shrinkLines, takeRoots } from "../representations/patches";
import { blank, expectValues, place } from "./memory";

describe("shrinkLines", () => {
  test("shares the middle of three values between two, and writes lines as columns", () => {
    const target = blank(32);
    shrinkLines(place<f64>([3, 6, 9, 0, 3, 0]), 2, 3, 2, target);
    expectValues<f64>(target, [4, 1, 8, 1]);
  });
});

describe("respondToPatches", () => {
  test("keeps what is past the threshold, for each sign apart", () => {
    const block = blank(192);
    store<f32>(block, 1);
    store<f32>(block, -1, 64);
    store<f32>(block, 1, 128);
    const target = blank(256);
    respondToPatches(place<f32>([1, 4, 0]), place<f32>([2, 1]), 2, place<i32>([0, 4]), 2, block, 0.5, target);
    expectValues<f32>(target, [6.5, 0, 0, 0, 0]);
    expectValues<f32>(target + 128, [0, 0, 0, 0, 2.5]);
  });
});

describe("shareColours", () => {
  test("shares a pixel between the two blues that it lies between", () => {
    const target = blank(256);
    shareColours(place<f32>([9, 1, 0.25]), 4, 1, 0, 1, target);
    expectValues<f32>(target + 4 * 48, [0, 0, 0, 0, 0.75, 0.25, 0, 0, 0]);
    expectValues<f32>(target, [0, 0, 0, 0, 0, 0]);
  });
});

describe("poolLine and takeRoots", () => {
  test("weight each place across and its line down, and leave the sums empty", () => {
    const sums = blank(144);
    const roots = blank(288);
    poolLine(
      place<f32>([1, 0, 0, 0, 6, 0, 0, 0]),
      2,
      4,
      place<f32>([1, 1, 0, 0, 0.5, 1.5]),
      place<f32>([1, 4, 0]),
      sums,
    );
    takeRoots(sums, 36, roots);
    expectValues<f64>(roots, [1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0, 2, 0, 0, 0, 4, 0, 0, 0, 6, 0, 0, 0, 0]);
    expectValues<f32>(sums, [0, 0, 0, 0, 0]);
  });
});
