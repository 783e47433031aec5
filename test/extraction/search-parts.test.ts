import { expect, test } from "vitest";
import { fromMatrix } from "../../src/data/dense.js";
import { Random } from "../../src/data/random.js";
import { finish } from "../../src/data/steps.js";
import { View } from "../../src/data/view.js";
import { chooseParents, roulette } from "../../src/evolution/roulette.js";
import { gram, multiply, project, transposed } from "../../src/kernels/algebra/product.js";
import { fuse } from "../../src/methods/defe/fusion.js";
import { partitionRows } from "../../src/methods/defe/search/partition.js";
import { randomMatrix, relativeError } from "../../src/verify/check.js";

test.each([
  [
    [1, 3, 0, 4],
    [1 / 8, 3 / 8, 0, 1 / 2],
  ],
  [
    [-2, -1, 1, -Infinity],
    [0, 1 / 4, 3 / 4, 0],
  ],
  [
    [-5, -5, -Infinity, -5],
    [1 / 3, 1 / 3, 0, 1 / 3],
  ],
  [
    [0, 0],
    [1 / 2, 1 / 2],
  ],
])("the roulette draws fitnesses %j in the shares %j", (fitness, shares) => {
  const draw = roulette(fitness, new Random(1));
  const drawn = fitness.map(() => 0);
  for (let spin = 0; spin < 40_000; spin++) drawn[draw()] += 1 / 40_000;
  for (const [at, share] of shares.entries()) expect(Math.abs(drawn[at] - share)).toBeLessThanOrEqual(share && 0.01);
});

test("the first child is the elite, and a pair that is not crossed passes on its fitter member", () => {
  const fitness = Array.from({ length: 2000 }, (_, at) => (at === 7 ? 1.5 : 1 + (at % 2) / 1000));
  const parents = chooseParents(fitness, 0, new Random(1));
  expect([...parents.slice(0, 2)]).toEqual([7, 7]);
  expect(parents.filter((parent, at) => parent !== parents[at ^ 1])).toHaveLength(0);
  expect(parents.filter((parent) => parent % 2 === 1).length / parents.length).toBeCloseTo(0.75, 1);
});

test("a tied vote goes to the smaller summed distance, and a majority beats any distance", () => {
  const verdict = (...far) => ({
    distances: { rows: 1, columns: 3, values: Float64Array.from(far) },
    winners: Int32Array.of(far.indexOf(Math.min(...far))),
  });
  expect([...fuse([verdict(1, 2, 9), verdict(5, 1, 9)], "vote").winners]).toEqual([1]);
  expect([...fuse([verdict(1, 2, 9), verdict(1, 2, 9), verdict(900, 0, 9)], "vote").winners]).toEqual([0]);
});

const classOf = Int32Array.from({ length: 1200 }, (_, row) => row % 200);
const classesOf = (rows) => new Set([...rows].map((row) => classOf[row]));

test("a class replicate fits three quarters of the classes, and validates on at most 40 of the others", () => {
  const parts = partitionRows(
    { classOf, classCount: 200, groupOf: null },
    1,
    { by: "classes", share: 0.75 },
    new Random(1),
  );
  expect([parts.fitting.length, parts.prototype.length, parts.validation.length]).toEqual([900, 200, 40]);
  expect(classesOf(parts.validation)).toEqual(classesOf(parts.prototype));
  expect(classesOf([...parts.fitting, ...parts.validation]).size).toBe(190);
});

test.each([null, { by: "rows", share: 0.6 }, { by: "classes", share: 0.75 }])(
  "no group is on both sides under %j",
  (resampling) => {
    const groupOf = classOf.map((own, row) => 3 * (own >> 1) + Math.floor(row / 400));
    const { fitting, prototype, validation } = partitionRows(
      { classOf, classCount: 200, groupOf },
      1,
      resampling,
      new Random(1),
    );
    const judged = new Set([...validation].map((row) => groupOf[row]));
    expect(judged.size).toBeGreaterThan(10);
    expect([...fitting, ...prototype].filter((row) => judged.has(groupOf[row]))).toEqual([]);
  },
);

test.each([
  [1030, 7, 1027],
  [70, 530, 261],
])(
  "products of %i × %i × %i, which cross the edges of panels and tiles, agree with ml-matrix",
  (rows, depth, columns) => {
    const [a, b] = [randomMatrix(rows, depth, new Random(1)), randomMatrix(depth, columns, new Random(2))];
    const expected = a.mmul(b);
    expect(relativeError(finish(multiply(fromMatrix(a), fromMatrix(b))), expected)).toBeLessThan(1e-12);
    expect(relativeError(project(View.of(fromMatrix(a)), fromMatrix(b)), expected)).toBeLessThan(1e-12);
    expect(relativeError(finish(gram(transposed(fromMatrix(b)))), b.transpose().mmul(b))).toBeLessThan(1e-12);
  },
);
