import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  closeSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { buildEstimators } from "../../src/cli/methods.js";
import { writeWhole } from "../../src/cli/output.js";
import { createProgram } from "../../src/cli/program.js";
import { runJob } from "../../src/cli/progress.js";
import { commandIn, commandPath, seeds, toCsv } from "../support/command.js";
import { scratchFolder } from "../support/files.js";

const { folder, write } = scratchFolder();
const evofeat = commandIn(folder);
write("seeds.csv", toCsv(seeds));
write("numbers.csv", "a,b\n1,2\n3,4\n");
write("broken.json", '{"format":"evofeat","ver');
afterEach(() => vi.restoreAllMocks());

test.each([
  ["evaluate absent.csv", 1, /Cannot read absent.csv: no such file/],
  ["evaluate numbers.csv", 1, /No labels were found.*--label/],
  ["predict broken.json seeds.csv", 1, /broken.json: The saved model is not valid JSON/],
  ["fit seeds.csv --out nowhere/model.json", 1, /^evofeat: Cannot write nowhere/],
  ["fit seeds.csv --out ./seeds.csv", 2, /would be overwritten/],
  ["evaluate seeds.csv --method best", 2, /no method "best". Use one of auto-classifier, auto-regressor/],
  ["evaluate seeds.csv --folds 3 --train-per-class 2", 2, /cannot be used with/],
  ["evaluate seeds.csv --method pca", 2, /pca\+svm/],
  ["evaluate seeds.csv --folds 1", 2, /at least 2/],
  ["", 2, /Usage/],
])("`evofeat %s` exits with %i and no stack trace", (line, status, message) => {
  const result = evofeat(line);
  expect(result).toMatchObject({ status, stdout: "", stderr: expect.stringMatching(message) });
  expect(result.stderr).not.toMatch(/^\s+at .*:\d+/m);
});

test("every verb's help has examples, and each example's flags exist", async () => {
  expect(evofeat("--help").status).toBe(0);
  for (const verb of (await createProgram()).commands) {
    let help = "";
    verb.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    const [, examples] = help.split("Examples:");
    expect(examples).toContain(`evofeat ${verb.name()}`);
    expect(verb.options.map(({ long }) => long)).toEqual(expect.arrayContaining(examples.match(/--[\w-]+/g) ?? []));
  }
});

test("a setting reaches each method that has it, and one that reaches none is an error", () => {
  const build = (names, ...set) => buildEstimators(names, { set });
  const { defe, befe } = build(
    ["defe", "befe", "svm"],
    { method: "befe", name: "generations", value: 2 },
    { name: "generations", value: 5 },
  );
  expect([defe.options.generations, befe.options.generations]).toEqual([5, 2]);
  expect(() => build(["defe"], { name: "speed", value: 1 })).toThrow(/no option "speed". Its options are/);
  expect(() => build(["defe", "svm"], { name: "speed", value: 1 })).toThrow(/None of defe, svm/);
  expect(() => build(["defe"], { method: "mrmr", name: "count", value: 1 })).toThrow(/"mrmr", which is not among/);
});

test("verify reports each kernel", () => {
  expect(evofeat("verify")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/e-\d+ +ok\n[\s\S]*All \d+ checks agree/),
  });
});

test("Ctrl-C stops a fit, and leaves the old model as it was", async () => {
  const out = write("stopped/model.json", "old");
  const endless =
    "fit seeds.csv --method befe --set generations=100000 --set patience=100000 --set populationSize=5000";
  const child = spawn(process.execPath, [commandPath, ...endless.split(" "), "--out", out], { cwd: folder });
  await once(child.stderr, "data");
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
  expect([readdirSync(join(folder, "stopped")), readFileSync(out, "utf8")]).toEqual([["model.json"], "old"]);
});

test("a write that fails half way leaves the old file, and nothing else", async () => {
  const path = write("half/out.csv", "old");
  function* pieces() {
    yield "new";
    throw new Error("half way");
  }
  await expect(writeWhole(path, pieces())).rejects.toThrow("half way");
  expect([readdirSync(join(folder, "half")), readFileSync(path, "utf8")]).toEqual([["out.csv"], "old"]);
});

test.skipIf(process.platform === "win32")("a write keeps a link and its file's permissions", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const [path, link] = [write("private.json", "old"), join(folder, "link.json")];
  chmodSync(path, 0o600);
  symlinkSync(path, link);
  await writeWhole(link, ["n", "ew"]);
  expect([readlinkSync(link), readFileSync(path, "utf8"), statSync(path).mode & 0o777]).toEqual([path, "new", 0o600]);
});

test.skipIf(process.platform === "win32")("a write follows a link to a file that is not there yet", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const link = join(folder, "ahead.json");
  symlinkSync("later.json", link);
  await writeWhole(link, ["new"]);
  expect([readlinkSync(link), readFileSync(join(folder, "later.json"), "utf8")]).toEqual(["later.json", "new"]);
});

test.skipIf(process.platform === "win32").each([
  ["/dev/stdout", 1],
  ["/dev/fd/3", 3],
])("--out %s adds to a log, and does not erase it", (out, descriptor) => {
  const log = write("log.txt", "earlier\n");
  const file = openSync(log, "a");
  const stdio = ["ignore", "ignore", "ignore", "ignore"].with(descriptor, file);
  spawnSync(process.execPath, [commandPath, "fit", "seeds.csv", "--method", "nearest-mean", "--out", out], {
    cwd: folder,
    stdio,
  });
  closeSync(file);
  expect(readFileSync(log, "utf8")).toMatch(/^earlier\n\{.*\}\n$/);
});

test.skipIf(process.platform === "win32")("a hang-up during a write leaves the old file, and nothing else", () => {
  const path = write("hung/out.csv", "old");
  const script = `
    const { writeWhole } = await import(${JSON.stringify(new URL("../../dist/cli/output.js", import.meta.url))});
    function* pieces() {
      process.kill(process.pid, "SIGHUP");
      for (;;) yield "";
    }
    await writeWhole(process.argv[1], pieces());`;
  const { signal } = spawnSync(process.execPath, ["--input-type=module", "-e", script, path]);
  expect([signal, readdirSync(join(folder, "hung")), readFileSync(path, "utf8")]).toEqual([
    "SIGHUP",
    ["out.csv"],
    "old",
  ]);
});

test("on a terminal, a bar shows the time left", async () => {
  let shown = "";
  const terminal = { isTTY: true, columns: 100, write: (text) => (shown += text) };
  vi.spyOn(process, "stderr", "get").mockReturnValue(terminal);
  const clock = vi.spyOn(performance, "now").mockReturnValue(0);
  await runJob(async ({ onProgress }) => {
    onProgress({ stage: "folds", path: ["befe"], done: 0, total: 4 });
    clock.mockReturnValue(2000);
    onProgress({ stage: "folds", path: ["befe"], done: 1, total: 4 });
    onProgress({ stage: "replicates", path: ["befe", "fold 2"], done: 3, total: 9 });
  });
  expect(shown).toMatch(/befe: folds █{5}░{15} 1\/4, 6 s left {2}fold 2: replicates 3\/9/);
});
