// npm run bench:scale -- [METHOD ROWS COLUMNS [ENTRIES]]: time and peak memory of default fits on large random tables.
// With ENTRIES, the rows are sparse and have about that many each. Each fit has a process to itself, so that its peak is its own.
import { spawnSync } from "node:child_process";
import { Random } from "../src/data/random.js";
import type { Sparse } from "../src/data/sparse.js";
import type { Classifier } from "../src/index.js";
import { createEstimator } from "../src/registry.js";

const CLASSES = 10;
const CASES = [
  "auto-classifier 20000 1000",
  "auto-classifier 200 100000",
  "auto-classifier 5000 100000 1000",
  "auto-classifier 5000 1000000 1000",
  "defe 10000 1000",
  "defe 100000 1000",
  "defe 1000 10000",
  "defe 1000 100000",
  "defe 5000 5000",
  "slice-aggregate 10000 1000",
  "slice-aggregate 100000 1000",
  "slice-aggregate 1000 5000",
  "slice-aggregate 1000 50000",
  "slice-aggregate 200 50000",
];

/** Counts in which a twentieth of a row's entries fall in columns that its class favours. */
function sparseRows(rows: number, columns: number, entries: number, random: Random): Sparse {
  const [indptr, indices, values] = [
    new Int32Array(rows + 1),
    new Int32Array(rows * entries),
    new Float64Array(rows * entries),
  ];
  const stretch = Math.floor(columns / entries);
  for (let row = 0, at = 0; row < rows; indptr[++row] = at) {
    for (let entry = 0; entry < entries; entry++, at++) {
      indices[at] = entry * stretch + (random.below(20) === 0 ? row % CLASSES : random.below(stretch));
      values[at] = 1 + random.below(1 + random.below(6));
    }
  }
  return { rows, columns, indptr, indices, values };
}

async function measure(method: string, rows: number, columns: number, entries: number): Promise<void> {
  const random = new Random(1);
  const means = new Float64Array(entries ? 0 : CLASSES * columns).map(
    () => (6 * random.fraction()) / Math.sqrt(Math.min(rows, columns)),
  );
  const draw = (count: number) => {
    const y = Array.from({ length: count }, (_, row) => row % CLASSES);
    if (entries) return { X: sparseRows(count, columns, entries, random), y };
    const values = new Float64Array(count * columns);
    for (let at = 0; at < values.length; at++) values[at] = means[at % means.length] + random.fraction();
    return { X: { rows: count, columns, values }, y };
  };
  const [{ X, y }, unseen] = [draw(rows), draw(50)];
  const start = performance.now();
  const model = (await createEstimator(method).fit(X, y)) as Classifier;
  const seconds = (performance.now() - start) / 1000;
  const peak = process.resourceUsage().maxRSS / 1024;
  const input = (X.values.length * (entries ? 12 : 8)) / 2 ** 20;
  const right = model.predict(unseen.X).filter((label, row) => label === unseen.y[row]).length;
  console.log(
    `${method} ${rows} × ${columns}${entries ? `, ${entries} entries a row` : ""}: ${seconds.toFixed(1)} s, peak ${peak.toFixed(0)} MiB of which ${input.toFixed(0)} are the input, ${right} of 50 unseen rows right`,
  );
}

const [method, rows, columns, entries = 0] = process.argv.slice(2);
if (method !== undefined) await measure(method, Number(rows), Number(columns), Number(entries));
for (const one of method === undefined ? CASES : []) {
  const { status } = spawnSync(process.execPath, [...process.execArgv, process.argv[1], ...one.split(" ")], {
    stdio: "inherit",
  });
  if (status !== 0) process.exitCode = 1;
}
