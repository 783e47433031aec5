// Ranks a gallery of clothing pictures for one query picture: node examples/retrieval.js [QUERY, from 0 to 99]
import { fileURLToPath } from "node:url";
import { AutoClassifier, averagePrecision, PCA, pairFeatures, retrieve, SVM } from "evofeat";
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
const gallery = pictures.slice(QUERIES);
const isAlike = galleryLabels.map((label) => label === y[query]);

const model = await new AutoClassifier().fit(gallery, galleryLabels, { imageSize: { width: 28, height: 28 } });
const [matches] = retrieve(model, [pictures[query]], gallery, { count: gallery.length });
console.log(`Query: picture ${query}, ${y[query]}`);
for (const { index, score } of matches.slice(0, 10))
  console.log(`  ${score.toFixed(3)}  picture ${QUERIES + index}, ${galleryLabels[index]}`);

// The Slice-Aggregate paper's route: pairs of gallery pictures teach a classifier which differences matter.
const describe = await new PCA({ components: 30 }).fit(gallery);
const described = describe.transform(gallery);
const training = pairFeatures(described, described, { queryLabels: galleryLabels, galleryLabels, perQuery: 10 });
const judge = await new SVM({ classWeight: "balanced" }).fit(training.X, training.y, { groups: training.groups });
const pairs = pairFeatures(describe.transform([pictures[query]]), described, {
  queryLabels: [y[query]],
  galleryLabels,
});

const byClass = averagePrecision(
  matches.map(({ index }) => isAlike[index]),
  matches.map(({ score }) => score),
  { positive: true },
);
const byPairs = averagePrecision(pairs.y, judge.predictProba(pairs.X).getColumn(judge.classes.indexOf(true)), {
  positive: true,
});
const chance = isAlike.filter(Boolean).length / isAlike.length;
console.log(
  `Average precision ${byClass.toFixed(2)}, where pairs give ${byPairs.toFixed(2)} and chance is ${chance.toFixed(2)}`,
);
