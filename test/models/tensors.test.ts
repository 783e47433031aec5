import { expect, test } from "vitest";
import { NearestMean } from "../../src/index.js";

const model = await new NearestMean().fit({ data: Float32Array.of(0, 0, 0, 1, 5, 5, 5, 6), dims: [4, 2] }, [
  "a",
  "a",
  "b",
  "b",
]);

test("takes a tensor whose members are getters", () => {
  class Tensor {
    get data() {
      return Float32Array.of(5, 5);
    }
    get dims() {
      return [1, 2];
    }
  }
  expect([model.predict(new Tensor()), model.classify(new Tensor()).label]).toEqual([["b"], "b"]);
});

test.each([
  ["one vector for each token", { data: new Float32Array(6), dims: [1, 3, 2] }, /dims \[1, 3, 2\].*Pool/],
  ["one dimension", { data: new Float32Array(2), dims: [2] }, /use classify/],
  ["too few numbers", { data: new Float32Array(3), dims: [2, 2] }, /X.data has 3 numbers/],
  ["the bits of half-precision numbers", { type: "float16", data: new Uint16Array(2), dims: [1, 2] }, /float32/],
  ["64-bit integers", { data: new BigInt64Array(2), dims: [1, 2] }, /0n at row 0, column 0/],
])("refuses a tensor of %s", (_, tensor, message) => {
  expect(() => model.predict(tensor)).toThrow(
    expect.objectContaining({ code: "INVALID_DATA", message: expect.stringMatching(message) }),
  );
});

test("classify refuses what is not one row of the model's width", () => {
  expect(() => model.classify("0,1")).toThrow(/The row is "0,1"/);
  expect(() => model.classify([1, 2, 3])).toThrow(/3 columns.*fitted on 2/);
  expect(() => model.classify({ data: new Float32Array(4), dims: [2, 2] })).toThrow(/one row/);
});
