import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { consumer, root } from "../support/consumer.js";

const app = `
import { BEFE, OnlineLDA, type OnlineLDAModel } from "evofeat";
import { loadModel } from "evofeat/runtime";

const embed = (...values: number[]) => ({ data: Float32Array.from(values), dims: [1, values.length] });
let model = await new OnlineLDA().fit(embed(1, 0, 0), ["hello"]);
model = model.withExamples(embed(1, 0, 0.2), ["hello"]).withExamples([[0, 1, 0], [0, 0, 1]], ["refund", "bye"]);
model = loadModel<OnlineLDAModel<string>>(JSON.stringify(model.withoutClasses(["bye"])));
model = model.withExamples([[0, 1, 0.3]], ["refund"]);

const sure: string = model.classify([0, 1, 0]).label;
const { label, ranking } = model.classify(embed(0, 0, 9), { reject: 0.1 });
const best: { label: string; probability: number } = ranking[0];
const labels: (string | null)[] = model.predict(embed(1, 0, 0.1), { reject: 0.1 });
const counts: readonly number[] = model.counts;
console.log(JSON.stringify([sure, label, labels, counts]));

export async function onlyChecked() {
  // @ts-expect-error A rejected row has no label.
  label.length;
  // @ts-expect-error The labels are strings.
  model.withExamples([[0, 0, 1]], [3]);
  const bagged = await new BEFE().fit([[0], [1]], [best.label, sure]);
  return bagged.classify([0], { reject: 0.1 }).label?.toUpperCase();
}
`;

test("a strict TypeScript app learns, forgets, saves, loads and rejects with no cast", () => {
  const cwd = consumer({ "app.ts": app });
  const flags = ["--strict", "--target", "es2022", "--module", "nodenext"];
  const tsc = spawnSync(process.execPath, [join(root, "node_modules/typescript/bin/tsc"), "app.ts", ...flags], { cwd });
  expect([tsc.stdout.toString(), tsc.status]).toEqual(["", 0]);
  expect(JSON.parse(execFileSync(process.execPath, ["app.js"], { cwd }))).toEqual(["refund", null, ["hello"], [2, 2]]);
});
