// Ranks a gallery of clothing pictures for one query picture: node examples/retrieval.js [QUERY, from 0 to 99]
import { fileURLToPath } from "node:url";
import { averagePrecision, PCA, pairFeatures, SVM } from "evofeat";
import { readDataset } from "evofeat/node";

const { X, y } = await readDataset(fileURLToPath(new URL("fashion-sample.npz", import.meta.url)));
const pictures = y.map((_, row) => X.values.subarray(row * X.columns, (row + 1) * X.columns));

// The first hundred pictures are held back as queries. Nothing is learned from them.
const QUERIES = 100;
const query = Number(process.argv[2] ?? 0);
if (!Number.isInteger(query) || query < 0 || query >= QUERIES) {
  console.error(`The query is ${process.argv[2]}. Pass a whole number from 0 to ${QUERIES - 1}.`);
  process.exit(2);
}
const galleryLabels = y.slice(QUERIES);
const describe = await new PCA({ components: 30 }).fit(pictures.slice(QUERIES));
const gallery = describe.transform(pictures.slice(QUERIES));

// Pairs of gallery pictures teach a classifier which differences matter. One pair in ten shares a class.
const training = pairFeatures(gallery, gallery, { queryLabels: galleryLabels, galleryLabels, perQuery: 10 });
const model = await new SVM({ classWeight: "balanced" }).fit(training.X, training.y, { groups: training.groups });

const pairs = pairFeatures(describe.transform([pictures[query]]), gallery, { queryLabels: [y[query]], galleryLabels });
const scores = model.predictProba(pairs.X).getColumn(model.classes.indexOf(true));
const ranking = pairs.items.toSorted((a, b) => scores[b] - scores[a]);

console.log(`Query: picture ${query}, ${y[query]}`);
for (const item of ranking.slice(0, 10)) {
  console.log(`  ${scores[item].toFixed(3)}  picture ${QUERIES + item}, ${galleryLabels[item]}`);
}
const chance = pairs.y.filter(Boolean).length / pairs.y.length;
console.log(`Average precision ${averagePrecision(pairs.y, scores).toFixed(2)}, where chance is ${chance.toFixed(2)}`);
