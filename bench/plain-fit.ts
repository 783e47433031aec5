// The paper preset of DEFE and BEFE without Wasm, for rows that are fewer than the columns, on either baseline's arithmetic.
import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import {
  argmax,
  type Dense,
  fromMatrix,
  identity,
  pickRows,
  range,
  rowOf,
  rowRange,
  stack,
  toMatrix,
  zeros,
} from "../src/data/dense.js";
import { encodeLabels, pick, rowsByClass } from "../src/data/labels.js";
import { Random } from "../src/data/random.js";
import { View } from "../src/data/view.js";
import { chooseParents } from "../src/evolution/roulette.js";
import type { Measures, Trial } from "../src/kernels/search/trial.js";
import { meanRow, residuals, scaleEachRow, shiftRows } from "../src/linalg/rows.js";
import { partitionRows, type Resampling } from "../src/methods/defe/search/partition.js";
import { accuracyRange } from "../src/reference/fitness.js";
import * as plain from "../src/reference/genome.js";
import * as careful from "./careful/algebra.js";
import { breed, scorer } from "./careful/search.js";
import type { Rows } from "./tables.js";

export interface Arithmetic {
  multiplyRows(a: Dense, b: Dense): Dense;
  gram(a: Dense): Dense;
  eigen(symmetric: Dense): { values: Float64Array; vectors: Dense };
  orthonormalise(vectors: Dense): Dense;
  scorer(trial: Trial): (genome: Uint8Array) => Measures;
}

export const carefulJs: Arithmetic = { ...careful, scorer };

export const mlMatrix: Arithmetic = {
  multiplyRows: (a, b) => fromMatrix(toMatrix(a).mmul(toMatrix(b).transpose())),
  gram: (a) => mlMatrix.multiplyRows(a, a),
  eigen(symmetric) {
    const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(toMatrix(symmetric), {
      assumeSymmetric: true,
    });
    return {
      values: Float64Array.from(realEigenvalues).reverse(),
      vectors: fromMatrix(eigenvectorMatrix.transpose().flipColumns()),
    };
  },
  orthonormalise: (vectors) => fromMatrix(plain.gramSchmidt(toMatrix(vectors))),
  scorer(trial) {
    const m = trial.prototypes.columns;
    const parts = [trial.validation, trial.prototypes, trial.between, trial.within].map(toMatrix);
    return (genome) => {
      const { coefficients, selected } = plain.decode(plain.bitsOf(genome, 12 * m - 1), m);
      const basis = plain.complementBasis(coefficients, selected).transpose();
      const [validation, prototypes, between, within] = parts.map((part) =>
        part.rows > 0 ? part.mmul(basis) : Matrix.zeros(1, 1),
      );
      const carried = Array.from(trial.prototypeWeights ?? []).reduce(
        (total, weight, at) => total + weight * prototypes.getRowVector(at).norm() ** 2,
        0,
      );
      const [accuracy] = accuracyRange(validation, prototypes, trial.truth, "euclidean", 0);
      return {
        accuracy,
        between: between.norm() ** 2 + carried,
        within: within.norm() ** 2,
        components: selected.length,
      };
    };
  },
};

function leading({ gram, eigen }: Arithmetic, rows: Dense): { values: Float64Array; vectors: Dense } {
  const { values, vectors } = eigen(gram(rows));
  const rank = values.filter((value) => value > 1e-10 * values[0]).length;
  return { values: values.subarray(0, rank), vectors: rowRange(vectors, 0, rank) };
}

function meansOf(rows: Dense, members: Int32Array, classOf: Int32Array, classCount: number): Dense {
  const groups = rowsByClass(pick(classOf, members), classCount);
  const means = zeros(classCount, rows.columns);
  for (const [own, places] of groups.entries())
    if (places.length > 0) rowOf(means, own).set(meanRow(pickRows(rows, pick(members, places))));
  return means;
}

export function whitenRows(
  arithmetic: Arithmetic,
  { X }: Rows,
): { centred: Dense; values: Float64Array; whitened: Dense } {
  const raw = new View({ columns: X[0].length, lines: X, rowIndex: null, columnIndex: null, complete: true }).toDense();
  const mean = meanRow(raw);
  const centred = shiftRows(raw, () => mean);
  const { values, vectors } = leading(arithmetic, centred);
  return { centred, values, whitened: careful.transpose(scaleEachRow(vectors, () => Math.sqrt(X.length))) };
}

/** null(S_w) of a replicate's rows, and what its individuals are judged on. */
export function nullSpaceTrial(
  arithmetic: Arithmetic,
  whitened: Dense,
  y: number[],
  resampling: Resampling | null,
  random: Random,
): { space: Dense; trial: Trial } {
  const { multiplyRows, orthonormalise } = arithmetic;
  const { classOf, counts } = encodeLabels(y);
  const { fitting, prototype, validation } = partitionRows(
    { classOf, classCount: counts.length, groupOf: null },
    1,
    resampling,
    random,
  );
  const present = (rows: Int32Array): Int32Array =>
    range(counts.length).filter((own) => pick(classOf, rows).includes(own));
  const means = meansOf(whitened, fitting, classOf, counts.length);
  const spread = residuals(pickRows(whitened, fitting), pick(classOf, fitting), means);
  const within = multiplyRows(leading(arithmetic, spread).vectors, careful.transpose(spread));
  const space = rowRange(orthonormalise(stack([within, identity(whitened.columns)])), within.rows, whitened.columns);
  const [centre, fitted, judged] = [meanRow(pickRows(whitened, fitting)), present(fitting), present(prototype)];
  const weight = (at: number): number =>
    Math.sqrt(fitting.filter((row) => classOf[row] === fitted[at]).length / fitting.length);
  const inSpace = (rows: Dense, factor?: typeof weight): Dense =>
    multiplyRows(
      shiftRows(rows, () => centre, factor),
      space,
    );
  const carried = prototype === fitting;
  const trial: Trial = {
    prototypes: inSpace(pickRows(meansOf(whitened, prototype, classOf, counts.length), judged)),
    validation: inSpace(pickRows(whitened, validation)),
    truth: validation.map((row) => judged.indexOf(classOf[row])),
    between: carried ? zeros(0, space.rows) : inSpace(pickRows(means, fitted), weight),
    prototypeWeights: carried ? Array.from(fitted, (_, at) => weight(at) ** 2) : [],
    within: zeros(0, space.rows),
    distance: "euclidean",
  };
  return { space, trial };
}

export function randomGenomes(count: number, m: number, random: Random): Uint8Array[] {
  return Array.from({ length: count }, () => new Uint8Array(Math.ceil((12 * m - 1) / 8)).map(() => random.bits()));
}

/** Fits as far as the basis, and gives the replicates' mean best fitness. With no `replicates` it is DEFE. */
export function plainFit(
  arithmetic: Arithmetic,
  rows: Rows,
  options: { populationSize: number; generations: number; replicates?: number },
): number {
  const { multiplyRows, orthonormalise } = arithmetic;
  const { centred, values, whitened } = whitenRows(arithmetic, rows);
  const resampling = options.replicates === undefined ? null : ({ by: "classes", share: 0.75 } as const);
  const winners = Array.from({ length: options.replicates ?? 1 }, (_, index) => {
    const random = new Random(0, "search", index);
    const { space, trial } = nullSpaceTrial(arithmetic, whitened, rows.y, resampling, random);
    const [m, score] = [space.rows, arithmetic.scorer(trial)];
    let genomes = randomGenomes(options.populationSize, m, random);
    for (let generation = 1; ; generation++) {
      const fitness = genomes.map(score).map(({ accuracy, between, within }) => (accuracy + between - within) / 2);
      if (generation < options.generations) {
        genomes = breed(genomes, chooseParents(fitness, 0.8, random), m, 0.01, random);
        continue;
      }
      const { coefficients, selected } = plain.decode(plain.bitsOf(genomes[argmax(fitness)], 12 * m - 1), m);
      const complement = orthonormalise(
        stack([{ rows: 1, columns: m, values: Float64Array.from(coefficients) }, identity(m)]),
      );
      const directions = multiplyRows(
        pickRows(
          complement,
          selected.map((k) => k + 1),
        ),
        careful.transpose(space),
      );
      return { best: Math.max(...fitness), directions };
    }
  });
  const span = orthonormalise(stack(winners.map(({ directions }) => directions)));
  const dual = multiplyRows(
    span,
    careful.transpose(scaleEachRow(careful.transpose(whitened), (axis) => 1 / values[axis])),
  );
  multiplyRows(careful.transpose(centred), dual);
  return winners.reduce((total, { best }) => total + best, 0) / winners.length;
}
