import asc from "assemblyscript/asc";
import { fromMatrix } from "../src/data/dense.js";
import { Random } from "../src/data/random.js";
import { finish } from "../src/data/steps.js";
import { eigen } from "../src/kernels/algebra/eigen.js";
import { gram, multiply } from "../src/kernels/algebra/product.js";
import { complementEncoding } from "../src/kernels/search/complement.js";
import { withGenomes } from "../src/kernels/search/genomes.js";
import { randomMatrix } from "../src/verify/check.js";
import { randomGenomes } from "./plain-fit.js";
import { median, type Suite } from "./race.js";

/** Twelve independent chains, half multiplying and half adding, all in registers: about the most that a 128-bit kernel can do. */
const CHAINS = [...Array(12).keys()];
const SOURCE = `export function spin(rounds: i32, start: f64): f64 {
  const one = f64x2.splat(start);
  ${CHAINS.map((at) => `let x${at} = f64x2.splat(start + ${at});`).join("")}
  while (rounds-- > 0) { ${CHAINS.map((at) => `x${at} = f64x2.${at % 2 ? "add" : "mul"}(x${at}, one);`)
    .join("")
    .repeat(4)} }
  return ${CHAINS.map((at) => `f64x2.extract_lane(x${at}, 0)`).join(" + ")};
}`;

/** Each main kernel's arithmetic rate, as a share of that loop's in the same run. */
export const peak: Suite = async () => {
  const { binary } = await asc.compileString(SOURCE, { optimizeLevel: 3, enable: ["simd"], runtime: "stub" });
  const { instance } = await WebAssembly.instantiate(binary as BufferSource, { env: { abort() {} } });
  const spin = instance.exports.spin as (rounds: number, start: number) => number;
  const random = new Random(1);
  const draw = (rows: number, columns: number) => fromMatrix(randomMatrix(rows, columns, random));
  const [wide, square, rows] = [draw(200, 10_304), draw(600, 600), draw(40, 79)];
  const symmetric = finish(gram(square));
  const trial = {
    prototypes: rows,
    validation: rows,
    truth: new Int32Array(40),
    between: rows,
    within: draw(0, 79),
    distance: "euclidean" as const,
  };
  const genomes = randomGenomes(100, 79, random);
  const score = () =>
    finish(
      withGenomes(
        trial,
        complementEncoding(79),
        100,
        (at) => genomes[at],
        function* (population) {
          for (let generation = 0; generation < 50; generation++) yield* population.measure();
        },
      ),
    );
  // A random genome keeps or drops about 36 of 79 directions, whichever are fewer.
  const perIndividual = 120 * 79 * 5 + 120 * 36 * 2 + 40 * 40 * 36 * 2;
  const kernels: [name: string, operations: number, lanes: number, work: () => unknown][] = [
    ["peak, f64", 96 * 5e6, 2, () => spin(5e6, 1)],
    ["Gram matrix, 200 × 10304", 200 * 201 * 10_304, 2, () => finish(gram(wide))],
    ["matrix product, 600", 2 * 600 ** 3, 2, () => finish(multiply(square, square))],
    // 4/3 n³ to reduce, 2 n³ to expand, and about 6 n³ to rotate.
    ["eigensolver, 600", (28 / 3) * 600 ** 3, 2, () => finish(eigen(symmetric))],
    ["population scoring, f32", 5000 * perIndividual, 4, score],
  ];
  const rateOf = ([, operations, , work]: (typeof kernels)[number]): number => {
    const start = performance.now();
    work();
    return operations / (performance.now() - start) / 1e6;
  };
  // A shared core's speed changes from one second to the next, so each run is set against the loop just before it.
  const rounds = Array.from({ length: 31 }, () => kernels.map((kernel) => [rateOf(kernels[0]), rateOf(kernel)]));
  console.log("\nShare of the 128-bit peak");
  for (const [at, [name, , lanes]] of kernels.entries()) {
    const rate = median(rounds.map((round) => round[at][1]));
    const share = median(rounds.map((round) => round[at][1] / round[at][0])) / (lanes / 2);
    console.log(`  ${name.padEnd(28)}${rate.toFixed(1).padStart(6)} GFLOP/s${(100 * share).toFixed(0).padStart(5)}%`);
  }
};
