// npm run experiments -- DIR [befe] [ablation] [features] [slicing] [--out FOLDER]: reruns both papers and prints Markdown.
// DIR holds tables/*.npz, or is a folder of images, which is split at random with half of each class for training.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { rowOf } from "../../src/data/dense.js";
import { encodeLabels } from "../../src/data/labels.js";
import { perClassSplits } from "../../src/index.js";
import { readDataset } from "../../src/node/index.js";
import { createWorkers } from "../../src/workers/index.js";
import { type Rows, readTable, type Table } from "../tables.js";
import { ablation } from "./ablation.js";
import { befePaper } from "./befe-paper.js";
import { features } from "./features.js";
import { slicePaper } from "./slice-paper.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { out: { type: "string", default: "experiments" } },
});
const [folder, ...chosen] = positionals;
if (folder === undefined) throw new Error("Name a folder of data: npm run experiments -- DIR");
const wanted = (name: string): boolean => chosen.length === 0 || chosen.includes(name);

async function imageSplits(): Promise<Record<string, Table["splits"]>> {
  const { X, y = [] } = await readDataset(folder);
  const { classOf, counts } = encodeLabels(y);
  const side = (rows: number[]): Rows => ({ X: rows.map((row) => rowOf(X, row)), y: rows.map((row) => classOf[row]) });
  const splits = perClassSplits(y, { train: Math.ceil(Math.min(...counts) / 2), repeats: 5, seed: 1 });
  const name = basename(resolve(folder)).replace(/\W+/g, "-");
  return { [name]: splits.map(({ train, test }) => ({ train: side(train), test: side(test) })) };
}

const images = existsSync(join(folder, "tables")) ? null : await imageSplits();
const sets = (...names: string[]) =>
  images ?? Object.fromEntries(names.map((name) => [name, readTable(folder, name).splits]));

if (wanted("befe")) {
  const workers = createWorkers();
  const { markdown, plots } = await befePaper(sets("yale", "orl"), { workers });
  await workers.close();
  mkdirSync(values.out, { recursive: true });
  for (const [name, svg] of Object.entries(plots)) writeFileSync(join(values.out, name), svg);
  console.log(markdown);
}
if (wanted("ablation"))
  console.log(await ablation(sets("orl", "yale", "ar10", "tox171", "colon", "prostate", "coil20", "isolet")));
if (wanted("features") && images === null) await features(folder);
if (wanted("slicing") && images === null) console.log(await slicePaper(folder));
