// The expected figures are those of SciPy's f_oneway, false_discovery_control, f and t, and scikit-learn's roc_auc_score.
import { expect, test } from "vitest";
import { columnStatistics } from "../../src/evaluation/column-statistics.js";
import { criticalT, fTail } from "../../src/evaluation/distributions.js";
import { blobs } from "../support/blobs.js";

const columns = [
  [1.2, 0.7, 1.9, 2.8, 3.1, 2.2, 2.6, 5.0, 4.4, 6.1],
  [0, 0, 1, 0, 2, 0, 3, 1, 0, 7],
  [5, 3, 4, 4, 6, 5, 3, 4, 5, 4],
  [100.5, 99.1, 101.2, 98.7, 100.1, 99.9, 100.4, 97.2, 98.8, 98.1],
];
const X = columns[0].map((_, row) => columns.map((column) => column[row]));

function expectClose(found, expected) {
  expect(found).toHaveLength(expected.length);
  for (const [at, value] of expected.entries()) expect(found[at] / value).toBeCloseTo(1, 10);
}

test.each([
  {
    y: "aaabbbbccc",
    highest: "ccba",
    means: [1.2666666666666666, 2.675, 5.166666666666667],
    f: [31.170874092773744, 0.8066974595842957, 0.19782608695652174, 5.622595007155353],
    p: [0.00032685970711388473, 0.483874661675401, 0.8249459000779408, 0.034980319563990954],
    q: [0.001307438828455539, 0.6451662155672013, 0.8249459000779408, 0.06996063912798191],
    auc: [1, 0.6428571428571428, 0.5833333333333333, 0.8571428571428571],
  },
  {
    y: "aaaababbbb",
    highest: "bbba",
    means: [1.76, 4.24],
    f: [11.40652818991097, 3.84, 0.1, 1.6231067277210343],
    p: [0.00967950104415033, 0.08571212546087188, 0.7599229683487395, 0.23842198220531294],
    q: [0.03871800417660132, 0.17142425092174376, 0.7599229683487395, 0.31789597627375055],
    auc: [0.96, 0.86, 0.54, 0.28],
  },
])("agrees with SciPy and scikit-learn on the labels $y", ({ y, highest, means, ...figures }) => {
  const found = columnStatistics(X, [...y]);
  expect(found.map((column) => column.highest).join("")).toBe(highest);
  expectClose(found[0].means, means);
  for (const [name, expected] of Object.entries(figures))
    expectClose(
      found.map((column) => column[name]),
      expected,
    );
});

test("the distributions agree with SciPy, far into the tails", () => {
  const cases = [
    [0.001, 1, 3, 0.9767590969181909],
    [2.5, 3, 17, 0.09428280507894803],
    [1.1, 39, 360, 0.3198770784266915],
    [900, 1, 100, 8.380332558688314e-52],
    [3.9, 1, 20000, 0.04829983902738842],
    [40, 9, 1990, 5.410649263866954e-66],
  ];
  expectClose(
    cases.map(([f, between, within]) => fTail(f, between, within)),
    cases.map((row) => row[3]),
  );
  expectClose(
    [1, 9, 500].map((freedom) => criticalT(0.05, freedom)),
    [12.706204736432102, 2.262157162740992, 1.9647198374673442],
  );
});

test("a constant column is not significant, and one that is constant in each class is", () => {
  const y = [0, 0, 0, 1, 1, 1, 1];
  const [constant, perfect] = columnStatistics(
    y.map((label) => [0.1, 0.1 + label]),
    y,
  );
  expect(constant).toMatchObject({ f: 0, p: 1, q: 1, auc: 0.5 });
  expect(perfect).toMatchObject({ f: Infinity, p: 0, q: 0, auc: 1 });
});

test("replicates of a group count as one sample", () => {
  const y = [..."aaabbbbccc"];
  const groups = [...y.keys(), ...y.keys()];
  const twice = [1, -1].flatMap((shift) => X.map((row) => row.map((value) => value + shift)));
  expectClose(
    columnStatistics(twice, [...y, ...y], { groups }).map(({ p }) => p),
    columnStatistics(X, y).map(({ p }) => p),
  );
});

test("a column's figures do not depend on the table's width", () => {
  const wide = blobs({ rows: 60, columns: 2500 });
  const { q: _, ...alone } = columnStatistics(
    wide.X.map((row) => [row[2499]]),
    wide.y,
  )[0];
  expect(columnStatistics(wide.X, wide.y)[2499]).toMatchObject({ ...alone, column: 2499 });
});

test("refuses missing cells, and classes with no spread", () => {
  expect(() => columnStatistics([[1], [NaN], [2]], [0, 0, 1])).toThrow("row 1");
  expect(() => columnStatistics([[1], [2]], [0, 1])).toThrow("Every class has one row");
});
