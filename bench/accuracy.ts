// npm run bench:accuracy -- DIR [ablation | peers | regression | series | colour] [TABLE…]: test scores on the tables that
// DIR/suite.json lists, or those of the file that the last three name.
import { AutoClassifier, BEFE, type Classifier, DEFE, type Estimator } from "../src/index.js";
import { markdownTable, mean, percent } from "./experiments/report.js";
import { meanAccuracy } from "./mean-accuracy.js";
import { printPeerAccuracies } from "./peers/expert.js";
import { printRegressionErrors } from "./regression-accuracy.js";
import { readSuite, type SuiteTable } from "./tables.js";

const DEFAULTS = { AutoClassifier: new AutoClassifier(), BEFE: new BEFE(), DEFE: new DEFE() };
const ABLATION = {
  "roots alone": new AutoClassifier({ representations: ["roots"] }),
  "none for pictures or curves": new AutoClassifier({
    representations: ["raw", "roots", "sharp-roots", "squashed", "ranks"],
  }),
  "the heaviest member alone": new AutoClassifier({ maxMembers: 1 }),
};

/** One row for each table, then the means for each kind of data and for all. */
async function printAccuracies(
  tables: Iterable<SuiteTable>,
  estimators: Record<string, Estimator<Classifier>>,
): Promise<void> {
  const results: { name: string; kind: string; scores: number[] }[] = [];
  for (const table of tables) {
    const scores = [];
    for (const estimator of Object.values(estimators)) scores.push(await meanAccuracy(estimator, table));
    results.push({ name: table.name, kind: table.kind, scores });
  }
  const kinds = [...new Set(results.map(({ kind }) => kind)), "all"].map((kind) => {
    const own = results.filter((result) => kind === "all" || result.kind === kind);
    return {
      name: `mean of ${own.length}`,
      kind,
      scores: own[0].scores.map((_, at) => mean(own.map(({ scores }) => scores[at]))),
    };
  });
  const lines = [...results, ...kinds].map(({ name, kind, scores }) => [name, kind, ...scores.map(percent)]);
  console.log(markdownTable(["Table", "Kind", ...Object.keys(estimators)], lines));
}

const [folder, ...words] = process.argv.slice(2);
if (folder === undefined) throw new Error("Name the folder of the data sets: npm run bench:accuracy -- DIR");
const names = words.filter((word) => !["ablation", "peers", "regression", "series", "colour"].includes(word));
const shaped = ["series", "colour"].find((word) => words.includes(word));
if (words.includes("peers")) await printPeerAccuracies(folder, names);
else if (words.includes("regression")) await printRegressionErrors(readSuite(folder, names, "regression"));
else if (shaped) await printAccuracies(readSuite(folder, names, shaped), { AutoClassifier: DEFAULTS.AutoClassifier });
else await printAccuracies(readSuite(folder, names), words.includes("ablation") ? ABLATION : DEFAULTS);
