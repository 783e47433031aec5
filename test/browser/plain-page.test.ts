import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { BEFE } from "../../src/index.js";
import { blobs } from "../support/blobs.js";
import { openPage, serve, testInChromium } from "../support/chromium.js";
import { folderOf, root } from "../support/consumer.js";

const { X, y } = blobs();
const options = { replicates: 4, generations: 4, populationSize: 10 };
const inNode = JSON.stringify(await new BEFE(options).fit(X, y));

/** Runs `body` in a page that loads the one-file bundle from a module script, and gives its result or its error. */
async function inPage(body, { policy = "", before = "" } = {}) {
  const folder = folderOf({
    "evofeat.js": readFileSync(join(root, "dist/evofeat.browser.js")),
    "kernels.wasm": readFileSync(join(root, "dist/kernels.wasm")),
    "index.html": `<!doctype html>${policy && `<meta http-equiv="Content-Security-Policy" content="${policy}">`}
      <script type="module" src="main.js"></script>`,
    "main.js": `
      import * as evofeat from "./evofeat.js";
      const { X, y, options } = ${JSON.stringify({ X, y, options })};
      const fit = async (run) => JSON.stringify(await new evofeat.BEFE(options).fit(X, y, run));
      ${before}
      const run = async () => { ${body} };
      console.log(JSON.stringify(await run().catch(({ name, code, message }) => ({ name, code, message }))));`,
  });
  const opened = await openPage("about:blank");
  const logged = opened.page.waitForEvent("console", (message) => message.type() === "log");
  await opened.page.goto(await serve(folder));
  return { ...opened, result: JSON.parse((await logged).text()) };
}

const onWorkers = "return fit({ workers: evofeat.createWorkers(2) });";

testInChromium("a module script fits the model that Node fits, and loads one file to do it", async () => {
  const { result, errors, requests } = await inPage("return fit();");
  expect(result).toBe(inNode);
  expect(errors).toEqual([]);
  expect(requests.filter((url) => /\.(js|wasm)$/.test(url)).map((url) => url.split("/").pop())).toEqual([
    "main.js",
    "evofeat.js",
  ]);
});

testInChromium("workers give that model too, under the documented policy", async () => {
  const policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:";
  const { result, errors, workers } = await inPage(onWorkers, { policy });
  expect(result).toBe(inNode);
  expect(errors).toEqual([]);
  expect(workers).toHaveLength(2);
});

testInChromium("a policy that forbids workers leaves the fit on one thread", async () => {
  const { result, workers } = await inPage(onWorkers, { policy: "script-src 'self' 'wasm-unsafe-eval'" });
  expect(result).toBe(inNode);
  expect(workers).toHaveLength(0);
});

testInChromium("a policy that forbids Wasm gets the words to add", async () => {
  const { result } = await inPage("return fit();", { policy: "script-src 'self'" });
  expect(result).toMatchObject({ code: "UNSUPPORTED", message: expect.stringContaining("'wasm-unsafe-eval'") });
});

testInChromium("useKernels serves a host that hands out modules and compiles no bytes", async () => {
  const before = `
    const module = await WebAssembly.compileStreaming(fetch("kernels.wasm"));
    const refuse = () => { throw new WebAssembly.CompileError("Wasm code generation disallowed by embedder"); };
    WebAssembly.Module = new Proxy(WebAssembly.Module, { construct: refuse });
    WebAssembly.compile = WebAssembly.instantiate = refuse;`;
  const body = `
    const refused = await fit().catch((error) => error.message);
    evofeat.useKernels(module);
    return [refused, await fit()];`;
  const { result } = await inPage(body, { before });
  expect(result).toEqual([expect.stringContaining("useKernels"), inNode]);
});

for (const [host, before] of Object.entries({
  "Wasm SIMD": "WebAssembly.validate = () => false;",
  Wasm: "delete globalThis.WebAssembly;",
})) {
  testInChromium(`a host without ${host} is told which versions have it`, async () => {
    const { result } = await inPage("return fit();", { before });
    expect(result).toMatchObject({ code: "UNSUPPORTED", message: expect.stringMatching(/SIMD.*Chrome.*Safari 16\.4/) });
  });
}

for (const [place, workers] of [
  ["the page", "undefined"],
  ["workers", "evofeat.createWorkers(2)"],
]) {
  testInChromium(`a timer cancels an endless fit on ${place}, and the next fit is unharmed`, async () => {
    const { result } = await inPage(`
      const workers = ${workers};
      const controller = new AbortController();
      const onProgress = ({ bestFitness }) => bestFitness === undefined || setTimeout(() => controller.abort());
      const endless = new evofeat.BEFE({ preset: "paper", generations: 1e6, patience: 1e6 });
      const error = await endless.fit(X, y, { workers, onProgress, signal: controller.signal }).catch((error) => error);
      return [error.name, await fit({ workers })];`);
    expect(result).toEqual(["AbortError", inNode]);
  });
}
