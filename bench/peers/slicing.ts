import { Matrix } from "ml-matrix";
import { encodeLabels } from "../../src/data/labels.js";
import { MRMR, type MRMROptions, mutualInformation, mutualInformationMatrix } from "../../src/index.js";
import { discretize } from "../../src/reference/discretize.js";
import { type Contender, type Outcome, race, type Suite } from "../race.js";
import { onMatrix, paperSearch, readGenes, sampleCells } from "../slicing-inputs.js";
import { type Rows, readTable } from "../tables.js";
import { type Peer, withPeer } from "./peer.js";

function threeShapes(folder: string): Record<string, Rows> {
  const orl = readTable(folder, "orl");
  return {
    leukemia: readGenes(folder, "leukemia"),
    mfeat: readTable(folder, "mfeat"),
    "orl's first columns": { X: orl.X.map((row) => row.slice(0, 4096)), y: orl.y },
  };
}

function geneTables(folder: string): Record<string, Rows> {
  return Object.fromEntries(["colon", "leukemia", "lung"].map((name) => [name, readGenes(folder, name)]));
}

/** praznik is handed ready-made factors, while evofeat's time includes checking and discretising the raw values. */
function besidePraznik(
  tablesIn: (folder: string) => Record<string, Rows>,
  work: (name: string, table: Rows, praznik: (job: string) => ReturnType<Peer>) => Promise<unknown>,
): Suite {
  return async (folder) => {
    if (folder === undefined) return console.log("\nSkipping praznik: name the data folder.");
    const tables = tablesIn(folder);
    await withPeer("slicing.R", async (peer) => {
      for (const [name, table] of Object.entries(tables)) {
        await work(`${name}, ${table.X.length} × ${table.X[0].length}`, table, (job) => {
          const classOf = job === "matrix" ? undefined : Array.from(encodeLabels(table.y).classOf);
          const columns = discretize(new Matrix(table.X), { discretize: "deviation", bins: 3 }, classOf);
          return peer("praznik", job, { states: new Matrix(columns).transpose().to2DArray(), y: [table.y] });
        });
      }
    });
  };
}

export const information: Suite = besidePraznik(threeShapes, (name, { X }, praznik) => {
  const run = (): { answer: number[]; milliseconds: number } => {
    const start = performance.now();
    const { size, get } = mutualInformationMatrix(X);
    return { milliseconds: performance.now() - start, answer: sampleCells(size, get) };
  };
  const contenders = [{ name: "evofeat", run }, praznik("matrix")];
  return race({ name: `mutualInformationMatrix on ${name}`, contenders, tolerance: 1e-9, rounds: 5 });
});

/**
 * Where two columns tie, praznik's rounding picks one and evofeat the lowest, and the two lists part. So the picks must
 * agree up to there, and the scores up to and including that of the tie.
 */
function selecting(
  tablesIn: typeof geneTables,
  criterion: MRMROptions["criterion"],
  job: string,
  counts: number[],
): Suite {
  return besidePraznik(tablesIn, async (name, { X, y }, praznik) => {
    for (const count of counts) {
      const [own, peer] = [new MRMR({ count, criterion }), praznik(`${job}:${count}`)];
      const run = async (): Promise<{ answer: number[] }> => {
        const { scores, selected } = await own.fit(X, y);
        return { answer: [...scores, ...selected] };
      };
      // The first runs decide how much is compared, and the race then shows them as its own first runs.
      const start = performance.now();
      const ours = { ...(await run()), milliseconds: performance.now() - start };
      const theirs = await peer?.run();
      const parted = ours.answer.slice(count).findIndex((pick, at) => theirs && pick !== theirs.answer[count + at]);
      const compared = (first: Outcome | undefined, contender: Contender): Contender => ({
        name: contender.name,
        async run() {
          const outcome = first ?? (await contender.run());
          first = undefined;
          return { ...outcome, answer: Array.from(outcome.answer).slice(0, parted < 0 ? undefined : parted + 1) };
        },
      });
      const picks =
        theirs === undefined
          ? ""
          : parted < 0
            ? "; the same picks"
            : `; the same picks until a tie at pick ${parted + 1}`;
      const contenders = [compared(ours, { name: "evofeat", run }), peer && compared(theirs, peer)];
      await race({ name: `${job}, ${count} columns of ${name}${picks}`, contenders, tolerance: 1e-12, rounds: 21 });
    }
  });
}

export const mrmr: Suite = selecting(threeShapes, "difference", "MRMR", [50]);
export const jmi: Suite = selecting(geneTables, "jmi", "JMI", [50, 10]);
export const cmim: Suite = selecting(geneTables, "cmim", "CMIM", [50, 10]);

/** Both start from the information matrix. Their random streams differ, so the best φ agrees only roughly. */
export const sliceSearch: Suite = async (folder) => {
  if (folder === undefined) return console.log("\nSkipping the slice search in NumPy: name the data folder.");
  const [{ train }] = readTable(folder, "isolet").splits;
  const { size, get } = mutualInformationMatrix(train.X);
  const tables = {
    information: Array.from({ length: size }, (_, i) => Array.from({ length: size }, (_, j) => get(i, j))),
    relevance: [mutualInformation(train.X, train.y)],
  };
  const own = await onMatrix(train, paperSearch);
  await withPeer("slicing.py", (peer) =>
    race({
      name: "Slice search on isolet, 100 × 200",
      contenders: [own, peer("batched NumPy", "search", tables)],
      tolerance: 0.03,
    }),
  );
};
