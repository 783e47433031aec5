import { expect, test } from "vitest";
import { AutoClassifier, Gradients, PictureFeatures } from "../../src/index.js";
import { loadModel } from "../../src/runtime.js";
import { score } from "../support/blobs.js";
import { blobPictures } from "../support/series.js";

const { X, y, imageSize } = blobPictures(20);
const grey = X.map((row) =>
  Array.from({ length: 144 }, (_, at) => 0.299 * row[3 * at] + 0.587 * row[3 * at + 1] + 0.114 * row[3 * at + 2]),
);

test("colour tells apart what grey cannot, on any scale of levels", async () => {
  for (const top of [1, 255]) {
    const scaled = (rows) => rows.map((row) => row.map((level) => level / top));
    const model = loadModel(JSON.stringify(await new AutoClassifier().fit(scaled(X), y, { imageSize })));
    const unseen = blobPictures(60, 2);
    expect(score(model, { X: scaled(unseen.X), y: unseen.y })).toBe(1);
    expect(() => model.predict(grey)).toThrow(/144 columns, but the model was fitted on 432: 12 × 12 pixels in colour/);
  }
});

test("Gradients sees a picture in colour as it does its grey", async () => {
  const ofGrey = (await new Gradients().fit(grey, y, { imageSize: { width: 12, height: 12 } })).transform(grey);
  const model = loadModel(JSON.stringify(await new Gradients().fit(X, y, { imageSize })));
  expect(model.transform(X).sub(ofGrey).abs().max()).toBeLessThan(1e-3);
});

test("a size that does not suit the rows is refused", async () => {
  await expect(new PictureFeatures().fit(X, y)).rejects.toThrow(/needs the pictures' width and height/);
  await expect(new PictureFeatures().fit(X, y, { imageSize: { width: 12, height: 12 } })).rejects.toThrow(
    /channels: 3/,
  );
  await expect(new PictureFeatures().fit(X, y, { imageSize, series: {} })).rejects.toThrow(/either pictures or series/);
});
