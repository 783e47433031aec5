// Picks a few genes that tell the classes apart, and shows how far to trust them: node examples/genes.js TABLE [COUNT]
// The table has a row for each sample, a column for each gene, and a column named "class" or "label".
import { crossValidate, MRMR, Pipeline, SVM, stratifiedFolds } from "evofeat";
import { readDataset } from "evofeat/node";

const [path, count = 10] = process.argv.slice(2);
if (path === undefined) {
  console.error("Usage: node examples/genes.js TABLE [COUNT]");
  process.exit(2);
}
const { X, y, featureNames } = await readDataset(path);
const selector = new MRMR({ count: Number(count) });

// Selection is inside the pipeline, so each fold picks its own genes. Genes picked from all rows would score well on noise.
const splits = stratifiedFolds(y, { folds: 5, repeats: 4 });
const { mean, models } = await crossValidate(new Pipeline([selector, new SVM()]), X, y, { splits, keepModels: true });
console.log(`Accuracy on held-out samples with ${count} of ${X.columns} genes: ${(100 * mean).toFixed(1)}%`);

const { selected } = await selector.fit(X, y);
for (const column of selected) {
  const picks = models.filter(({ steps }) => steps[0].selected.includes(column)).length;
  console.log(`${featureNames?.[column] ?? `column ${column + 1}`}: picked in ${picks} of ${models.length} folds`);
}
