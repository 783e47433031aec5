import { spawn, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import type { Contender } from "../race.js";

type Tables = Record<string, readonly ArrayLike<number>[]>;

/** Makes a contender of one job of a peer's script, or nothing where the peer is missing. */
export type Peer = (name: string, job: string, tables: Tables) => Contender | undefined;

const LANGUAGES = {
  py: { library: "sklearn", variable: "PYTHON", command: "python3", probe: (name: string) => ["-c", `import ${name}`] },
  R: {
    library: "praznik",
    variable: "RSCRIPT",
    command: "Rscript",
    probe: (name: string) => ["-e", `library(${name})`],
  },
};

// Without the overrides OpenBLAS picks the best kernel for the processor; serve.py prints which.
const { OPENBLAS_CORETYPE: _core, OPENBLAS_L2_SIZE: _cache, ...inherited } = process.env;
export const env = { ...inherited, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1", PYTHONDONTWRITEBYTECODE: "1" };

/**
 * Keeps a script of this folder running while `work` races against it. A request is one line: a job, then a folder.
 * The folder holds each table as NAME.f64: rows, columns, then the values by row. The script writes its answer to
 * answer.f64 there, and replies with the milliseconds that the job itself took. `library` names what the script
 * needs, where that is not scikit-learn or praznik.
 */
export async function withPeer(
  script: string,
  work: (peer: Peer) => Promise<unknown>,
  library?: string,
): Promise<void> {
  const language = LANGUAGES[script.endsWith(".py") ? "py" : "R"];
  const command = process.env[language.variable] ?? language.command;
  const needed = library ?? language.library;
  if (spawnSync(command, language.probe(needed), { env }).status !== 0) {
    console.log(`\nSkipping ${needed}: not found. Set ${language.variable} to an interpreter that has it.`);
    await work(() => undefined);
    return;
  }
  const scratch = mkdtempSync(join(tmpdir(), "evofeat-peer-"));
  const path = fileURLToPath(new URL(script, import.meta.url));
  const server = spawn(command, [path], { env, stdio: ["pipe", "pipe", "inherit"] });
  const replies = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  try {
    await work((name, job, tables) => {
      const folder = mkdtempSync(join(scratch, "job-"));
      for (const [table, rows] of Object.entries(tables)) {
        const values = new Float64Array(2 + rows.length * rows[0].length);
        values.set([rows.length, rows[0].length]);
        for (const [at, row] of rows.entries()) values.set(row, 2 + at * row.length);
        writeFileSync(join(folder, `${table}.f64`), values);
      }
      return {
        name,
        async run() {
          server.stdin.write(`${job} ${folder}\n`);
          const { done, value } = await replies.next();
          if (done) throw new Error(`${script} stopped during ${job}`);
          const answer = new Float64Array(new Uint8Array(readFileSync(join(folder, "answer.f64"))).buffer);
          return { answer, milliseconds: Number(value) };
        },
      };
    });
  } finally {
    server.stdin.end();
    rmSync(scratch, { recursive: true });
  }
}
