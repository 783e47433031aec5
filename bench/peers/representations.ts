import { accuracy, Convolutions, type Data, Gradients, NearestMean, Pipeline, Standardize } from "../../src/index.js";
import { race, type Suite } from "../race.js";
import { faces, readTable, type Table } from "../tables.js";
import { withPeer } from "./peer.js";

type Split = Table["splits"][number];

const ORL = { width: 92, height: 112 };

function tablesOf({ train, test }: Split): Record<string, readonly ArrayLike<number>[]> {
  return { X: train.X, y: [train.y], test: test.X, truth: [test.y] };
}

/** The test accuracy of nearest mean on standardised features. */
async function judge({ train, test }: Split, features: Data, unseen: Data): Promise<number[]> {
  const model = await new Pipeline([new Standardize(), new NearestMean()]).fit(features, train.y);
  return [accuracy(test.y, model.predict(unseen))];
}

// The peers' features are not evofeat's, so answers are compared by what one simple classifier makes of them.
export const gradients: Suite = (folder) =>
  withPeer(
    "representations.py",
    (peer) => {
      const split = faces(folder);
      const run = async () => {
        const start = performance.now();
        const model = await new Gradients().fit(split.train.X, undefined, { imageSize: ORL });
        const features = model.transform(split.train.X);
        const milliseconds = performance.now() - start;
        return { milliseconds, answer: await judge(split, features, model.transform(split.test.X)) };
      };
      return race({
        name: "Gradients of 200 orl faces",
        tolerance: 0.1,
        contenders: [
          { name: "evofeat", run },
          peer("scikit-image's hog", "hog", { ...tablesOf(split), size: [[ORL.width, ORL.height]] }),
        ],
      });
    },
    "skimage",
  );

export const convolutions: Suite = async (folder) => {
  if (folder === undefined) return console.log("\nSkipping Convolutions: name the folder of data sets.");
  const [split] = readTable(folder, "../suite/fish").splits;
  const run = async () => {
    const start = performance.now();
    const model = await new Convolutions({ count: 10_000 }).fit(split.train.X);
    const [features, unseen] = [model.transform(split.train.X), model.transform(split.test.X)];
    return { milliseconds: performance.now() - start, answer: await judge(split, features, unseen) };
  };
  await withPeer(
    "representations.py",
    (peer) =>
      race({
        name: "Convolutions on fish: fitting 10,000 features, and making them for all 350 rows",
        tolerance: 0.1,
        contenders: [{ name: "evofeat", run }, peer("aeon's MiniRocket", "minirocket", tablesOf(split))],
      }),
    "aeon",
  );
};
