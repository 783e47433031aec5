import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Contender, race, type Suite } from "../race.js";
import { readSuite } from "../tables.js";
import { withCold } from "./cold.js";
import { tablesOf } from "./expert.js";
import { env, withPeer } from "./peer.js";

/** The NumPy trial of the same three families, where it lies beside the data sets. The time that it takes to start is taken off. */
function trialOf(folder: string, name: string): Contender | undefined {
  const script = resolve(folder, "../series.py");
  if (!existsSync(script)) return undefined;
  const timed = (table: string) => {
    const start = performance.now();
    const { stdout } = spawnSync(process.env.PYTHON ?? "python3", [script, resolve(folder, "series.json"), table], {
      env,
      encoding: "utf8",
    });
    return { milliseconds: performance.now() - start, answer: [Number(stdout?.split(" ")[1]) / 100] };
  };
  const run = () => {
    const { milliseconds, answer } = timed(name);
    return { answer, milliseconds: milliseconds - timed("no table").milliseconds };
  };
  return { name: "the same in NumPy", run };
}

/** A first fit and prediction of the archive's split. The methods differ, so the answers are test accuracies, and need only be close. */
export const series: Suite = async (folder) => {
  if (folder === undefined) return console.log("\nSkipping series: name the folder of the data sets.");
  await withPeer(
    "multirocket.py",
    async (peer) => {
      for (const { name, channels = 1, splits } of readSuite(folder, ["FiftyWords", "Haptics", "NATOPS"], "series")) {
        const rocket = peer("aeon's MultiRocket", "multirocket", { ...tablesOf(splits[0]), channels: [[channels]] });
        await withCold({ method: "auto", ...splits[0], series: { channels } }, (cold) =>
          race({
            name: `AutoClassifier, fit and predict ${name}`,
            tolerance: 0.15,
            rounds: 3,
            contenders: [cold, rocket, trialOf(folder, name)],
          }),
        );
      }
    },
    "aeon",
  );
};
