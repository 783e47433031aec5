import type { Progress } from "../src/index.js";
import type { Update } from "./messages.js";

const MILLISECONDS_BETWEEN_UPDATES = 150;
const MOST_RUNS = 9;

/** Turns the progress of a comparison and its report into a few updates a second. */
export function watch(methods: readonly string[], onUpdate: (update: Update) => void): (progress: Progress) => void {
  let [name, text, share, sent] = ["", "", 0, 0];
  // The best fitness so far of each of the current method's searches, by its place in the fit.
  const runs = new Map<string, number[]>();
  const send = (): void => {
    const search = { name, runs: [...runs.values()].slice(-MOST_RUNS).map((best) => ({ best, mean: [] })) };
    onUpdate({ text, share, search: runs.size === 0 ? null : search });
    sent = performance.now();
  };

  return ({ stage, path, done, total, bestFitness }) => {
    const reporting = path[0] === "report";
    const current = !reporting ? path[0] : path[1] === "map" ? "the map" : name;
    if (current !== name) {
      if (runs.size > 0) send();
      runs.clear();
      [name, sent] = [current, 0];
    }
    if (reporting) [text, share] = ["Fitting the report's models…", methods.length / (methods.length + 0.5)];
    else if (stage === "folds" && path.length === 1) {
      text = `${name}: ${done} of ${total} folds done`;
      share = (methods.indexOf(name) + done / total) / (methods.length + 0.5);
    }
    if (bestFitness !== undefined && (!reporting || name === "the map")) {
      const key = [...path, stage].join("/");
      const best = runs.get(key) ?? [];
      // Workers report only some generations.
      while (best.length < done - 1) best.push(best.at(-1) ?? bestFitness);
      best.push(bestFitness);
      runs.set(key, best);
    }
    if (performance.now() - sent > MILLISECONDS_BETWEEN_UPDATES) send();
  };
}
