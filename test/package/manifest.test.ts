import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { publint } from "publint";
import { expect, test } from "vitest";
import { consumer, manifest, root } from "../support/consumer.js";

test("publint and attw find nothing wrong", async () => {
  // Packing runs `prepare`, which would rebuild dist/ under the other tests, so this packs a copy that has no scripts.
  const { scripts, ...rest } = manifest;
  const folder = consumer();
  const pkgDir = join(folder, "node_modules/evofeat");
  writeFileSync(join(pkgDir, "package.json"), JSON.stringify(rest));
  const tarball = join(pkgDir, execFileSync("npm", ["pack", "--silent"], { cwd: pkgDir, encoding: "utf8" }).trim());

  const { messages } = await publint({
    pack: { tarball: Uint8Array.from(readFileSync(tarball)).buffer },
    strict: true,
  });
  expect(messages.filter(({ type }) => type !== "suggestion")).toEqual([]);

  const options = ["--profile", "esm-only", "--no-definitely-typed", "--exclude-entrypoints", "kernels.wasm"];
  const attw = spawnSync(join(root, "node_modules/.bin/attw"), [tarball, ...options], { encoding: "utf8" });
  expect(attw.stdout).toContain('"evofeat/workers"');
  expect(attw.status, attw.stdout + attw.stderr).toBe(0);
});

test("every built module has a source map whose own sources are shipped", () => {
  const modules = readdirSync(join(root, "dist"), { recursive: true }).filter((path) => path.endsWith(".js"));
  expect(modules).toContain("index.js");
  const missing = modules.flatMap((path) => {
    const file = join(root, "dist", path);
    const { sources, sourcesContent } = JSON.parse(readFileSync(`${file}.map`, "utf8"));
    return sources.filter(
      (source, at) =>
        !sourcesContent?.[at] && !(/^(\.\.\/)+src\//.test(source) && existsSync(join(dirname(file), source))),
    );
  });
  expect(missing).toEqual([]);
  expect(manifest.files).toContain("src");
});
