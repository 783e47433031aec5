// Fit, test, save and load, on the shipped sample of Fashion-MNIST: node examples/node.js
import { fileURLToPath } from "node:url";
import { crossValidate, DEFE, loadModel } from "evofeat";
import { readDataset } from "evofeat/node";

const { X, y } = await readDataset(fileURLToPath(new URL("fashion-sample.npz", import.meta.url)));
console.log(`${X.rows} pictures of ${X.columns} pixels`);

const estimator = new DEFE({ seed: 1 });
const { mean, deviation } = await crossValidate(estimator, X, y);
console.log(`Accuracy on held-out rows: ${(100 * mean).toFixed(1)}% ± ${(100 * deviation).toFixed(1)}`);

const text = JSON.stringify(await estimator.fit(X, y));
const model = loadModel(text);
const first = X.values.subarray(0, X.columns);
console.log(`The saved model takes ${Math.round(text.length / 1000)} kB`);
console.log(`It calls the first picture "${model.predict([first])[0]}", and its label is "${y[0]}"`);
