import {
  type Dense,
  fromMatrix,
  identity,
  pickRows,
  range,
  rowRange,
  stack,
  toMatrix,
  zeros,
} from "../src/data/dense.js";
import { Random } from "../src/data/random.js";
import { finish } from "../src/data/steps.js";
import { View } from "../src/data/view.js";
import { BEFE, DEFE } from "../src/index.js";
import { eigen } from "../src/kernels/algebra/eigen.js";
import { gram, multiply, project, transposed } from "../src/kernels/algebra/product.js";
import { prototypeDistances } from "../src/kernels/prototypes/distances.js";
import {
  complementBasis,
  complementCoordinates,
  complementEncoding,
  decodeGenome,
} from "../src/kernels/search/complement.js";
import { withGenomes } from "../src/kernels/search/genomes.js";
import type { Measures } from "../src/kernels/search/trial.js";
import * as plain from "../src/reference/genome.js";
import { distances } from "../src/reference/nearest-mean.js";
import { randomMatrix } from "../src/verify/check.js";
import * as careful from "./careful/algebra.js";
import * as carefulSearch from "./careful/search.js";
import {
  type Arithmetic,
  carefulJs,
  mlMatrix,
  nullSpaceTrial,
  plainFit,
  randomGenomes,
  whitenRows,
} from "./plain-fit.js";
import { type Contender, race, type Suite } from "./race.js";
import { faces } from "./tables.js";

type Work = () => ArrayLike<number>;

/** Wasm, careful JS and the ml-matrix reference. Work too quick to time is repeated. */
async function three(name: string, tolerance: number, works: Work[], repeats = 1): Promise<void> {
  const contenders = ["Wasm SIMD", "careful JS", "ml-matrix reference"].map((who, at): Contender => {
    const times = at < 2 ? repeats : 1;
    return { name: who, scale: 1 / times, run: () => ({ answer: Array.from({ length: times }, works[at])[0] }) };
  });
  await race({ name, tolerance, contenders });
}

const baselines = (work: (arithmetic: Arithmetic) => ArrayLike<number>): Work[] => [
  () => work(carefulJs),
  () => work(mlMatrix),
];

export const algebra: Suite = async (folder) => {
  const { centred, whitened } = whitenRows(carefulJs, faces(folder).train);
  const shape = `${centred.rows} × ${centred.columns}`;
  await three(`Gram matrix, ${shape}`, 1e-9, [
    () => finish(gram(centred)).values,
    ...baselines((own) => own.gram(centred).values),
  ]);
  await three(`Matrix product, ${whitened.rows} × ${whitened.columns} by its transpose`, 1e-9, [
    () => finish(multiply(whitened, transposed(whitened))).values,
    ...baselines((own) => own.multiplyRows(whitened, whitened).values),
  ]);
  const square = finish(gram(centred));
  await three(`Symmetric eigensolver, ${square.rows}`, 1e-9, [
    () => finish(eigen(square)).values,
    ...baselines((own) => own.eigen(square).values),
  ]);
  const directions = fromMatrix(randomMatrix(39, centred.columns, new Random(1)));
  const [view, basis] = [View.of(centred), careful.transpose(directions)];
  await three(`Projection, ${shape} onto 39`, 1e-9, [
    () => project(view, basis).values,
    ...baselines((own) => own.multiplyRows(centred, directions).values),
  ]);
  const means = rowRange(whitened, 0, 40);
  await three(
    `Nearest mean, ${whitened.rows} rows and 40 prototypes`,
    1e-9,
    [
      () => prototypeDistances(whitened, means, "euclidean").values,
      () => careful.distances(whitened, means).values,
      () => distances(toMatrix(whitened), toMatrix(means), "euclidean").to1DArray(),
    ],
    10,
  );
};

export const search: Suite = async (folder) => {
  const { train } = faces(folder);
  const random = new Random(1);
  const { trial } = nullSpaceTrial(carefulJs, whitenRows(carefulJs, train).whitened, train.y, null, random);
  const m = trial.prototypes.columns;
  const genomes = randomGenomes(100, m, random);
  const decoded = () => plain.decode(plain.bitsOf(genomes[0], 12 * m - 1), m);
  const [coefficients, flags] = [new Float64Array(m), new Uint8Array(m)];
  const individual = decodeGenome(genomes[0], m);
  await three(
    `Decoding one individual, m = ${m}, with the call's copies`,
    0,
    [
      () => decodeGenome(genomes[0], m).coefficients,
      () => (carefulSearch.decode(genomes[0], coefficients, flags) > 0 ? coefficients : []),
      () => decoded().coefficients,
    ],
    1000,
  );
  const start: Dense = stack([{ rows: 1, columns: m, values: coefficients }, identity(m)]);
  await three(
    "Orthogonal complement, explicit",
    1e-9,
    [
      () => finish(complementBasis(individual)).values,
      ...baselines(
        (own) =>
          pickRows(
            own.orthonormalise(start),
            individual.selected.map((k) => k + 1),
          ).values,
      ),
    ],
    10,
  );
  const rows = stack([trial.prototypes, trial.validation]);
  const out = zeros(rows.rows, individual.selected.length);
  await three(
    `Orthogonal complement in closed form, ${rows.rows} rows, with the call's copies`,
    1e-4,
    [
      () => complementCoordinates(rows, individual).values.subarray(0, out.columns),
      () => {
        carefulSearch.complementCoordinates(rows, coefficients, flags, 1, out.values, out.columns);
        return out.values.slice(0, out.columns).reverse();
      },
      () =>
        toMatrix(rows).mmul(plain.complementBasis(decoded().coefficients, decoded().selected).transpose()).getRow(0),
    ],
    100,
  );

  // One row either way on a near tie moves the accuracy by 1/40, which is within this tolerance of d_b.
  const terms = (all: Measures[]): number[] =>
    all.flatMap(({ accuracy, between, within }) => [accuracy, between, within]);
  const generations = 50;
  const scorers = [carefulJs, mlMatrix].map((own) => own.scorer(trial));
  const inWasm = (): Measures[] =>
    finish(
      withGenomes(
        trial,
        complementEncoding(m),
        100,
        (at) => genomes[at],
        function* (population) {
          for (const _ of range(generations - 1)) yield* population.measure();
          return yield* population.measure();
        },
      ),
    );
  await race({
    name: "Scoring a population of 100: decoding, complement, scatter distances and nearest mean",
    tolerance: 2e-3,
    contenders: [
      { name: "Wasm SIMD", scale: 1 / generations, run: () => ({ answer: terms(inWasm()) }) },
      {
        name: "careful JS",
        scale: 1 / 10,
        run: () => ({ answer: terms(Array.from({ length: 10 }, () => genomes.map(scorers[0]))[0]) }),
      },
      { name: "ml-matrix reference", run: () => ({ answer: terms(genomes.map(scorers[1])) }) },
    ],
  });
};

/** The searches draw different random numbers, so their best fitness agrees only roughly. */
export const fits: Suite = async (folder) => {
  const { train } = faces(folder);
  for (const [Method, replicates] of [
    [DEFE, undefined],
    [BEFE, 9],
  ] as const) {
    for (const [populationSize, generations] of [
      [100, 200],
      [20, 2],
    ]) {
      const options = { populationSize, generations, ...(replicates && { replicates }) };
      const fit = async () =>
        (await new Method({ preset: "paper", ...options }).fit(train.X, train.y)).history[generations - 1].best;
      const baseline = (name: string, own: Arithmetic): Contender => ({
        name,
        run: () => ({ answer: [plainFit(own, train, options)] }),
      });
      await race({
        name: `Whole ${Method.name} fit, paper preset, ${populationSize} × ${generations}`,
        tolerance: 0.15,
        rounds: 3,
        contenders: [
          { name: "Wasm SIMD", run: async () => ({ answer: [await fit()] }) },
          baseline("careful JS", carefulJs),
          // At full length the reference would take from minutes to an hour.
          generations === 2 ? baseline("ml-matrix reference", mlMatrix) : undefined,
        ],
      });
    }
  }
};
