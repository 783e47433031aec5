import { Matrix } from "ml-matrix";
import { fromMatrix, identity, rowRange, toMatrix } from "../data/dense.js";
import type { Random } from "../data/random.js";
import { finish } from "../data/steps.js";
import { orthonormalise } from "../kernels/algebra/gram-schmidt.js";
import { withBases } from "../kernels/search/bases.js";
import {
  complementBasis,
  complementCoordinates,
  complementEncoding,
  decodeGenome,
} from "../kernels/search/complement.js";
import { type Encoding, genomeBytes, withGenomes } from "../kernels/search/genomes.js";
import { rotationBasis, rotationEncoding } from "../kernels/search/rotations.js";
import type { Trial } from "../kernels/search/trial.js";
import { accuracyRange, overlap } from "../reference/fitness.js";
import * as plain from "../reference/genome.js";
import * as variation from "../reference/variation.js";
import {
  checksOf,
  distanceToRange,
  F32_TOLERANCE,
  F64_TOLERANCE,
  type KernelCheck,
  randomMatrix,
  relativeError,
  type Sample,
} from "./check.js";

const POPULATION = 4;

function randomGenome(encoding: Encoding, random: Random): Uint8Array {
  return new Uint8Array(genomeBytes(encoding)).map(() => random.bits());
}

/** A DEFE genome that spans something. For the "zeros" trait, half of its coefficients are zero. */
function complementGenome({ dense: { columns: m }, trait, random }: Sample): { genome: Uint8Array; bits: number[] } {
  const bits = plain.bitsOf(randomGenome(complementEncoding(m), random), 12 * m - 1);
  for (let i = 0; i < m && trait === "zeros"; i++) if (random.below(2) === 0) bits.fill(0, 11 * i + 1, 11 * i + 11);
  bits[11 * random.below(m) + 1 + random.below(10)] = 1;
  bits[11 * m + random.below(m - 1)] = 1;
  const genome = new Uint8Array(genomeBytes({ bits: bits.length }));
  for (const [at, bit] of bits.entries()) genome[at >> 3] |= bit << (7 - (at % 8));
  return { genome, bits };
}

function plainBasis(bits: readonly number[], m: number, components: number = 0): Matrix {
  const { coefficients, selected } = plain.decode(bits, m, components);
  return plain.complementBasis(coefficients, selected);
}

/** The sample's rows are the validation rows, and lean towards their own prototypes so that about half are right. */
function randomTrial({ matrix, random }: Sample): Trial {
  const draw = (rows: number): Matrix => randomMatrix(rows, matrix.columns, random);
  const prototypes = draw(2 + random.below(12));
  const truth = new Int32Array(matrix.rows).map(() => random.below(prototypes.rows));
  return {
    prototypes: fromMatrix(prototypes),
    validation: fromMatrix(
      prototypes
        .subMatrixRow([...truth])
        .mul(0.4)
        .add(matrix),
    ),
    truth,
    between: fromMatrix(draw(1 + random.below(10))),
    prototypeWeights: Array.from({ length: prototypes.rows * random.below(2) }, () => random.fraction()),
    within: fromMatrix(matrix),
    distance: random.below(2) === 0 ? "euclidean" : "cosine",
  };
}

function scoringError(trial: Trial, encoding: Encoding, genomes: Uint8Array[], bases: Matrix[]): number {
  const measured = finish(
    withGenomes(
      trial,
      encoding,
      genomes.length,
      (at) => genomes[at],
      function* (population) {
        return [...(yield* population.measure()), population.whole];
      },
    ),
  );
  const parts = [trial.validation, trial.prototypes, trial.between, trial.within].map(toMatrix);
  const weights = Array.from(trial.prototypeWeights ?? []);
  const carriers = weights.map((weight, at) => parts[1].getRow(at).map((value) => value * Math.sqrt(weight)));
  parts[2] = new Matrix([...parts[2].to2DArray(), ...carriers]);
  const errors = [...bases, Matrix.eye(trial.prototypes.columns)].map((basis, at) => {
    const found = measured[at];
    if (basis.rows === 0) return found.components;
    const [validation, prototypes, between, within] = parts.map((part) => part.mmul(basis.transpose()));
    const range = accuracyRange(validation, prototypes, trial.truth, trial.distance, F32_TOLERANCE * basis.columns);
    return Math.max(
      Math.abs(found.components - basis.rows),
      distanceToRange(found.accuracy, range),
      relativeError([found.between], [between.norm() ** 2], parts[2].norm() ** 2 / 10),
      relativeError([found.within], [within.norm() ** 2], parts[3].norm() ** 2 / 10 || 1),
    );
  });
  return Math.max(...errors);
}

const exact: Record<string, KernelCheck["error"]> = {
  "genome decoding": (sample) => {
    const { genome, bits } = complementGenome(sample);
    const m = sample.dense.columns;
    const components = sample.random.below(2) * sample.random.below(m);
    const [found, expected] = [decodeGenome(genome, m, components), plain.decode(bits, m, components)];
    return Math.max(
      relativeError(found.coefficients, expected.coefficients),
      relativeError(found.selected, expected.selected),
    );
  },
  "Gram–Schmidt": ({ dense, matrix }) => relativeError(finish(orthonormalise(dense)), plain.gramSchmidt(matrix)),
  "orthogonal complement, explicit": (sample) => {
    const { genome, bits } = complementGenome(sample);
    const m = sample.dense.columns;
    return relativeError(finish(complementBasis(decodeGenome(genome, m))), plainBasis(bits, m));
  },
  "crossover and mutation": (sample) => {
    const { random } = sample;
    const encoding = complementEncoding(sample.dense.columns);
    const individuals = Array.from({ length: POPULATION }, () => complementGenome(sample));
    const parents = new Int32Array(2 * POPULATION).map(() => random.below(POPULATION));
    const [rate, seed] = [[0, 0.02, 0.3, 1][random.below(4)], random.bits()];
    const children = finish(
      withGenomes(
        randomTrial(sample),
        encoding,
        POPULATION,
        (at) => individuals[at].genome,
        function* (population) {
          population.breed(parents, rate, seed);
          yield;
          return individuals.flatMap((_, at) => plain.bitsOf(population.read(at), encoding.bits));
        },
      ),
    );
    const pairs = individuals.map((_, at) => [
      individuals[parents[2 * at]].bits,
      individuals[parents[2 * at + 1]].bits,
    ]);
    return relativeError(children, variation.breed(pairs, encoding.boundary, rate, seed).flat());
  },
  "pursuit axes": ({ dense: { columns: m }, random }) => {
    const encoding = rotationEncoding(m);
    const genome = randomGenome(encoding, random);
    return relativeError(rotationBasis(genome, m), plain.rotationBasis(plain.bitsOf(genome, encoding.bits), m));
  },
  "evolution strategy's children": (sample) => strategyErrors(sample).children,
};

const single: Record<string, KernelCheck["error"]> = {
  "orthogonal complement, closed form": (sample) => {
    const { genome, bits } = complementGenome(sample);
    const m = sample.dense.columns;
    const individual = decodeGenome(genome, m);
    const found = complementCoordinates(sample.dense, individual);
    const bases = [plainBasis(bits, m), toMatrix(finish(complementBasis(individual)))];
    return Math.max(...bases.map((basis) => relativeError(found, sample.matrix.mmul(basis.transpose()), 1)));
  },
  "DEFE fitness: accuracy and scatter distances": (sample) => {
    const m = sample.dense.columns;
    const components = sample.random.below(2) * sample.random.below(m);
    const individuals = Array.from({ length: POPULATION }, () => complementGenome(sample));
    const bases = individuals.map(({ bits }) => plainBasis(bits, m, components));
    return scoringError(
      randomTrial(sample),
      complementEncoding(m, components),
      individuals.map(({ genome }) => genome),
      bases,
    );
  },
  "pursuit fitness": (sample) => {
    const m = sample.dense.columns;
    const encoding = rotationEncoding(m);
    const genomes = [0, 1].map(() => randomGenome(encoding, sample.random));
    const bases = genomes.map((genome) => plain.rotationBasis(plain.bitsOf(genome, encoding.bits), m));
    return scoringError(randomTrial(sample), encoding, genomes, bases);
  },
  "class overlap": (sample) => strategyErrors(sample).overlaps,
};

/** Breeds two generations, the second from several parents, and scores it. */
function strategyErrors({ matrix, random }: Sample): { children: number; overlaps: number } {
  const centres = Matrix.mul(matrix, 3);
  const start = rowRange(identity(matrix.columns), 0, 1 + random.below(Math.min(5, matrix.columns)));
  const seeds = [random.bits(), random.bits()];
  const first = [toMatrix(start), ...variation.breedBases([toMatrix(start)], POPULATION - 1, 0.1, seeds[0])];
  const second = [first[2], ...variation.breedBases([first[2], first[1]], POPULATION - 1, 0.2, seeds[1])];
  return finish(
    withBases(fromMatrix(centres), start, POPULATION, function* (bases) {
      bases.breed(0, Int32Array.of(0), 0.1, seeds[0]);
      bases.breed(2, Int32Array.of(2, 1), 0.2, seeds[1]);
      return {
        children: Math.max(...second.map((basis, at) => relativeError(bases.read(at), basis))),
        overlaps: relativeError(
          yield* bases.overlaps(),
          second.map((basis) => overlap(centres.mmul(basis.transpose()))),
          1e-6,
        ),
      };
    }),
  );
}

export const searchChecks: readonly KernelCheck[] = [
  ...checksOf(exact, F64_TOLERANCE),
  ...checksOf(single, F32_TOLERANCE),
];
