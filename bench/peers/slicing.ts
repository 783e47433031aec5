import { Matrix } from "ml-matrix";
import { MRMR, mutualInformation, mutualInformationMatrix } from "../../src/index.js";
import { discretize } from "../../src/reference/discretize.js";
import { race, type Suite } from "../race.js";
import { onMatrix, paperSearch, readGenes, sampleCells } from "../slicing-inputs.js";
import { type Rows, readTable } from "../tables.js";
import { type Peer, withPeer } from "./peer.js";

/** praznik is handed ready-made factors, while evofeat's time includes checking and discretising the raw values. */
function besidePraznik(
  work: (name: string, table: Rows, praznik: (job: string) => ReturnType<Peer>) => Promise<void>,
): Suite {
  return async (folder) => {
    if (folder === undefined) return console.log("\nSkipping praznik: name the data folder.");
    const orl = readTable(folder, "orl");
    const tables = {
      leukemia: readGenes(folder, "leukemia"),
      mfeat: readTable(folder, "mfeat"),
      "orl's first columns": { X: orl.X.map((row) => row.slice(0, 4096)), y: orl.y },
    };
    await withPeer("slicing.R", async (peer) => {
      for (const [name, table] of Object.entries(tables)) {
        const columns = discretize(new Matrix(table.X), { discretize: "deviation", bins: 3 });
        const inputs = { states: new Matrix(columns).transpose().to2DArray(), y: [table.y] };
        await work(`${name}, ${table.X.length} × ${columns.length}`, table, (job) => peer("praznik", job, inputs));
      }
    });
  };
}

export const information: Suite = besidePraznik((name, { X }, praznik) => {
  const run = (): { answer: number[]; milliseconds: number } => {
    const start = performance.now();
    const { size, get } = mutualInformationMatrix(X);
    return { milliseconds: performance.now() - start, answer: sampleCells(size, get) };
  };
  const contenders = [{ name: "evofeat", run }, praznik("matrix")];
  return race({ name: `mutualInformationMatrix on ${name}`, contenders, tolerance: 1e-9, rounds: 5 });
});

export const mrmr: Suite = besidePraznik((name, { X, y }, praznik) => {
  const run = async (): Promise<{ answer: readonly number[] }> => ({
    answer: (await new MRMR({ count: 50 }).fit(X, y)).scores,
  });
  const contenders = [{ name: "evofeat", run }, praznik("mrmr")];
  return race({ name: `MRMR, 50 columns of ${name}`, contenders, tolerance: 1e-9, rounds: 15 });
});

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
