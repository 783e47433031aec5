import { race, type Suite } from "../race.js";
import { readSuite } from "../tables.js";
import { withCold } from "./cold.js";
import { tablesOf } from "./expert.js";
import { withPeer } from "./peer.js";

/** A first fit and prediction of one split. The methods differ, so the answers are test R², and need only be close. */
export const autoRegressor: Suite = async (folder) => {
  if (folder === undefined) return console.log("\nSkipping AutoRegressor: name the folder of the data sets.");
  await withPeer("regression.py", async (peer) => {
    for (const { name, kind, splits } of readSuite(folder, ["corn", "diesel", "riboflavin"], "regression")) {
      const expert = peer("scikit-learn's search", "expert", {
        ...tablesOf(splits[0]),
        spectra: [[Number(kind === "spectra")]],
      });
      await withCold({ method: "regressor", ...splits[0] }, (cold) =>
        race({
          name: `AutoRegressor, fit and predict one split of ${name}`,
          tolerance: 0.3,
          rounds: 5,
          contenders: [cold, expert],
        }),
      );
    }
  });
};
