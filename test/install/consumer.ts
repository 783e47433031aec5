// A user's program. The install check type-checks it against the installed package, and runs it.
import { BEFE, compare, loadModel, MRMR, Pipeline, SVM } from "evofeat";
import * as oneFile from "evofeat/browser";
import { parseDataset } from "evofeat/io";
import { readDataset } from "evofeat/node";
import { verifyModel } from "evofeat/verify";
import { createWorkers } from "evofeat/workers";

const data = await readDataset("table.csv");
const y = Array.from(data.y ?? [], String);
const workers = createWorkers(2);
const model = await new BEFE({ seed: 1 }).fit(data.X, y, { workers });
await workers.close();

const labels: string[] = model.predict(data.X);
// @ts-expect-error The labels' type is inferred, so the declarations have not decayed to `any`.
model.predict(data.X) satisfies number[];
// @ts-expect-error Options are checked.
(() => new BEFE({ seeds: 1 })) satisfies object;

const pipeline = new Pipeline([new MRMR({ count: 3 }), new SVM()]);
const checks = {
  fits: labels.join() === y.join(),
  loads: loadModel(JSON.stringify(model)).predict(data.X).join() === y.join(),
  bundle: JSON.stringify(await new oneFile.BEFE({ seed: 1 }).fit(data.X, y)) === JSON.stringify(model),
  verifies: (await verifyModel(model, data.X, y)).ok,
  compares: (await compare({ pipeline }, data.X, y)).methods[0].mean > 0.9,
  parses: (await parseDataset(new TextEncoder().encode("class,a,b\nx,1,2\ny,3,4\n"))).featureNames?.join() === "a,b",
};
if (Object.values(checks).includes(false)) throw new Error(JSON.stringify(checks));
