import type { Command } from "commander";
import { counted } from "../data/errors.js";
import { withExamples } from "./flags.js";
import { formatTable } from "./output.js";

export function defineVerify(command: Command): void {
  command.option("--json", "print the results as JSON").action(verify);
  withExamples(command, ["verify"]);
}

async function verify({ json }: { json?: boolean }): Promise<void> {
  const { verifyKernels } = await import("../verify/index.js");
  const result = await verifyKernels();
  if (!result.ok) process.exitCode = 1;
  if (json) return console.log(JSON.stringify(result, null, 2));
  const { checks } = result;
  const rows = checks.map(({ name, error, tolerance, ok }) => [
    name,
    error.toExponential(1),
    tolerance.toExponential(1),
    ok ? "ok" : "FAILED",
  ]);
  const failed = checks.filter(({ ok }) => !ok).length;
  console.log(formatTable([["kernel", "largest error", "allowed", ""], ...rows]));
  console.log(
    result.ok
      ? `\nAll ${checks.length} checks agree with their references.`
      : `\n${counted(failed, "check")} failed. Do not trust results from this machine.`,
  );
}
