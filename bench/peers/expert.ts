import { markdownTable, mean, percent } from "../experiments/report.js";
import { race, type Suite } from "../race.js";
import { readSuite, type Table } from "../tables.js";
import { withCold } from "./cold.js";
import { withPeer } from "./peer.js";

export function tablesOf({ train, test }: Table["splits"][number]): Record<string, ArrayLike<number>[]> {
  return { X: train.X, y: [train.y], test: test.X, truth: [test.y] };
}

/** Fitting and predicting one split. The methods differ, so the answers are test accuracies, and need only be close. */
export const autoClassifier: Suite = async (folder) => {
  if (folder === undefined) return console.log("\nSkipping AutoClassifier: name the folder of the data sets.");
  await withPeer("expert.py", async (peer) => {
    const ratios: number[] = [];
    for (const { name, imageSize, splits } of readSuite(folder)) {
      const expert = peer("scikit-learn's search", "expert", tablesOf(splits[0]));
      const chosen = expert && {
        name: expert.name,
        async run() {
          const { answer, milliseconds } = await expert.run();
          return { answer: [answer[0]], milliseconds };
        },
      };
      await withCold({ method: "auto", ...splits[0], imageSize }, async (cold) => {
        const title = `AutoClassifier, fit and predict one split of ${name}`;
        const [own, theirs] = await race({ name: title, tolerance: 0.4, rounds: 5, contenders: [cold, chosen] });
        if (chosen) ratios.push(theirs / own);
      });
    }
    if (ratios.length > 0)
      console.log(`\nGeometric mean of those ratios: ${Math.exp(mean(ratios.map(Math.log))).toFixed(2)}×`);
  });
};

/** The peers' columns of docs/results.md. "Best peer" is the best of each table, in hindsight. */
export async function printPeerAccuracies(folder: string, names: readonly string[]): Promise<void> {
  await withPeer("expert.py", async (peer) => {
    const lines = [];
    for (const { name, kind, imageSize, splits } of readSuite(folder, names)) {
      const scores: number[][] = [];
      for (const split of splits) {
        const tables = tablesOf(split);
        const jobs = [
          peer(name, "expert", tables),
          imageSize && peer(name, "hog_ridge", { ...tables, size: [[imageSize.width, imageSize.height]] }),
          kind === "curves" && peer(name, "minirocket_ridge", tables),
        ];
        if (jobs[0] === undefined) return;
        const found = [];
        for (const job of jobs) if (job) found.push(...Array.from((await job.run()).answer));
        scores.push(found);
      }
      const [chosen, ...each] = scores[0].map((_, method) => mean(scores.map((split) => split[method])));
      lines.push([name, kind, percent(chosen), percent(Math.max(...each))]);
    }
    console.log(markdownTable(["Table", "Kind", "scikit-learn expert", "Best peer"], lines));
  });
}
