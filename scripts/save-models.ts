// Adds to the current format's folder in test/saved a model of each estimator that has none yet, with its answers. No
// file is ever rewritten: it stands for the models that users have saved, which must load in every later release.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { FORMAT_VERSION } from "../src/saved/save.js";
import { estimators } from "../test/estimators.js";
import { answersOf } from "../test/support/answers.js";
import { blobs } from "../test/support/blobs.js";

const folder = `test/saved/v${FORMAT_VERSION}`;
const { X, y, unseen } = blobs({ rows: 16, columns: 12, classes: 4 });
const rows = unseen.X.slice(0, 3);
const labels = y.map((label) => ["ash", "beech", "cedar", "elm"][label]);
const run = { featureNames: X[0].map((_, column) => `c${column}`), metadata: { source: "synthetic" } };

mkdirSync(folder, { recursive: true });
for (const { name, make, evolves } of estimators) {
  const path = `${folder}/${name.toLowerCase().replace(/\W+/g, "-")}.json`;
  if (existsSync(path)) continue;
  const estimator = make(evolves ? { generations: 3 } : undefined);
  const model = await estimator.fit(X, estimator.readsNumbers ? y : labels, run);
  writeFileSync(path, `${JSON.stringify({ model, rows, answers: answersOf(model, rows) })}\n`);
}
