import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { serialize } from "node:v8";
import { buildSync } from "esbuild";
import type { ImageSize } from "../../src/data/interfaces.js";
import type { SeriesOptions } from "../../src/index.js";
import type { Contender } from "../race.js";
import type { Rows } from "../tables.js";

export interface ColdJob {
  /** "auto" and "regressor" time an automatic estimator's fit and predictions, and "paper" the fit of DEFE's paper preset. */
  readonly method: "auto" | "regressor" | "paper";
  readonly train: Rows;
  readonly test: Rows;
  readonly imageSize?: ImageSize;
  readonly series?: SeriesOptions;
}

/** Lends a contender that does the job in a new process for each run, so that its time includes all compiling. */
export async function withCold(job: ColdJob, work: (cold: Contender) => Promise<unknown>): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), "evofeat-cold-"));
  try {
    // Bundled to plain JavaScript, so that no TypeScript loader runs beside the fit.
    const outfile = join(scratch, "first-fit.mjs");
    const entryPoints = [fileURLToPath(new URL("first-fit.ts", import.meta.url))];
    buildSync({ entryPoints, outfile, bundle: true, platform: "node", format: "esm" });
    const input = serialize(job);
    const run = () => JSON.parse(execFileSync(process.execPath, [outfile], { input, encoding: "utf8" }));
    await work({ name: "evofeat, cold", run });
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
