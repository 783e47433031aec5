// npm run bench:scale -- [METHOD ROWS COLUMNS]: time and peak memory of default fits on large random tables.
// Each fit has a process to itself, so that its peak is its own.
import { spawnSync } from "node:child_process";
import { Random } from "../src/data/random.js";
import type { Classifier } from "../src/index.js";
import { createEstimator } from "../src/registry.js";

const CLASSES = 10;
const CASES = [
  "auto-classifier 20000 1000",
  "auto-classifier 200 100000",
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

async function measure(method: string, rows: number, columns: number): Promise<void> {
  const random = new Random(1);
  const means = new Float64Array(CLASSES * columns).map(
    () => (6 * random.fraction()) / Math.sqrt(Math.min(rows, columns)),
  );
  const draw = (count: number) => {
    const values = new Float64Array(count * columns);
    for (let at = 0; at < values.length; at++) values[at] = means[at % means.length] + random.fraction();
    return { X: { rows: count, columns, values }, y: Array.from({ length: count }, (_, row) => row % CLASSES) };
  };
  const [{ X, y }, unseen] = [draw(rows), draw(50)];
  const start = performance.now();
  const model = (await createEstimator(method).fit(X, y)) as Classifier;
  const seconds = (performance.now() - start) / 1000;
  const beyond = (1024 * process.resourceUsage().maxRSS - X.values.byteLength) / 2 ** 20;
  const right = model.predict(unseen.X).filter((label, row) => label === unseen.y[row]).length;
  console.log(
    `${method} ${rows} × ${columns}: ${seconds.toFixed(1)} s, peak ${beyond.toFixed(0)} MiB beyond the input, ${right} of 50 unseen rows right`,
  );
}

const [method, rows, columns] = process.argv.slice(2);
if (method !== undefined) await measure(method, Number(rows), Number(columns));
for (const one of method === undefined ? CASES : []) {
  const { status } = spawnSync(process.execPath, [...process.execArgv, process.argv[1], ...one.split(" ")], {
    stdio: "inherit",
  });
  if (status !== 0) process.exitCode = 1;
}
