import { accuracy, BEFE, DEFE, type Label, OnlineLDA, type PredictOptions } from "../src/index.js";
import { blobs } from "../test/support/blobs.js";
import { race, type Suite } from "./race.js";
import { type Rows, readSuite } from "./tables.js";

const REJECT = { reject: 0.1 };
const KNOWN_CLASSES = 10;
/** One update is too short to time well, so a round makes this many, each from the same model. */
const UPDATES = 20;

function only({ X, y }: Rows, keep: (label: number, row: number) => boolean): Rows {
  return { X: X.filter((_, row) => keep(y[row], row)), y: y.filter(keep) };
}

/** Adding an example and classifying a row, beside fitting DEFE again. Both must label the row as they do its class. */
async function raceUpdates(known: Rows): Promise<void> {
  const model = await new OnlineLDA().fit(known.X.slice(1), known.y.slice(1));
  const [example, label, row] = [known.X[0], known.y[0], known.X[1]];
  const update = (): number => model.withExamples([example], [label]).classify(row, REJECT).ranking[0].label;
  await race({
    name: `Add an example and classify a row with reject, ${known.y.length}×${row.length}, ${model.classes.length} classes`,
    contenders: [
      {
        name: "OnlineLDA",
        run: () => ({ answer: Array.from({ length: UPDATES }, update).slice(-1) }),
        scale: 1 / UPDATES,
      },
      {
        name: "DEFE, fitted again",
        run: async () => ({ answer: (await new DEFE().fit(known.X, known.y)).predict([row]) }),
      },
    ],
    tolerance: 0,
    rounds: 11,
  });
}

/** Accuracy with all classes, then the shares turned away by a model of the first ten, before and after two more rows. */
async function measure(estimator: OnlineLDA | BEFE, { train, test }: { train: Rows; test: Rows }): Promise<number[]> {
  const fit = ({ X, y }: Rows) => estimator.fit(X, y);
  const turnedAway = (model: { predict(X: Rows["X"], options: PredictOptions): (Label | null)[] }, X: Rows["X"]) =>
    model.predict(X, REJECT).filter((label) => label === null).length / X.length;
  const [known, genuine] = [train, test].map((part) => only(part, (label) => label < KNOWN_CLASSES));
  const [X, y] = [genuine.X.slice(0, 2), genuine.y.slice(0, 2)];
  const model = await fit(known);
  const later =
    "withExamples" in model ? model.withExamples(X, y) : await fit({ X: [...known.X, ...X], y: [...known.y, ...y] });
  return [
    accuracy(test.y, (await fit(train)).predict(test.X)),
    turnedAway(model, genuine.X),
    turnedAway(later, genuine.X.slice(2)),
    turnedAway(model, only(test, (label) => label >= KNOWN_CLASSES).X),
  ];
}

/** OnlineLDA on the banking embeddings, or without the data sets, on random classes of their shape. */
export const onlineSuite: Suite = async (folder) => {
  const [banking] = folder === undefined ? [] : readSuite(folder, ["banking"]);
  if (banking === undefined) {
    const { X, y } = blobs({ rows: 1500, columns: 384, classes: 39 });
    const table = { X: X.map((row) => Float64Array.from(row)), y };
    for (const rows of [195, 1500]) await raceUpdates(only(table, (_, row) => row < rows));
    return;
  }
  const [{ train, test }] = banking.splits;
  await raceUpdates(train);
  await raceUpdates(only({ X: [...train.X, ...test.X], y: [...train.y, ...test.y] }, (_, row) => row % 26 < 25));

  console.log(
    "\nbanking, five splits, %: accuracy; known rows turned away; the same after two more rows; unknown rows",
  );
  for (const estimator of [new OnlineLDA(), new BEFE()]) {
    const results: number[][] = [];
    for (const split of banking.splits) results.push(await measure(estimator, split));
    const means = results[0].map((_, at) => results.reduce((total, result) => total + result[at], 0) / results.length);
    console.log(`  ${estimator.method.padEnd(12)}${means.map((mean) => (100 * mean).toFixed(1).padStart(7)).join("")}`);
  }
};
