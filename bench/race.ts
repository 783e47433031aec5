import { relativeError } from "../src/verify/check.js";

/** What one run gave. A peer in another process times itself. */
export interface Outcome {
  readonly answer: ArrayLike<number>;
  readonly milliseconds?: number;
}

export interface Contender {
  readonly name: string;
  run(): Outcome | Promise<Outcome>;
  /** How many times the work it does must be repeated to match the others', where all of it would take too long. */
  readonly scale?: number;
}

export interface Race {
  readonly name: string;
  /** evofeat first: the ratios are to its time. A peer that is missing is left out. */
  readonly contenders: readonly (Contender | undefined)[];
  /** The relative difference allowed between the answers. */
  readonly tolerance: number;
  readonly rounds?: number;
}

/** A group of races. `folder` holds the data sets, where the caller named one. */
export type Suite = (folder: string | undefined) => Promise<unknown>;

const SLOW_MILLISECONDS = 5000;

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

async function time(contender: Contender): Promise<Required<Outcome>> {
  const start = performance.now();
  const { answer, milliseconds = performance.now() - start } = await contender.run();
  return { answer, milliseconds: milliseconds * (contender.scale ?? 1) };
}

/** Checks that the contenders agree, then times them in turn and prints medians, ranges, first runs and ratios. It gives the medians. */
export async function race({ name, contenders, tolerance, rounds = 7 }: Race): Promise<number[]> {
  const present = contenders.filter((contender) => contender !== undefined);
  const first: Required<Outcome>[] = [];
  for (const contender of present) first.push(await time(contender));
  for (const [at, { answer }] of first.entries()) {
    const error = relativeError(answer, first[0].answer);
    if (!(error <= tolerance)) throw new Error(`${name}: ${present[at].name} differs from evofeat by ${error}`);
  }
  const times = present.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [at, contender] of present.entries()) {
      const slow = first[at].milliseconds / (contender.scale ?? 1) > SLOW_MILLISECONDS;
      if (round < 2 || !slow) times[at].push((await time(contender)).milliseconds);
    }
  }
  const brief = (value: number): string => String(Number(value.toPrecision(3)));
  console.log(`\n${name}`);
  for (const [at, own] of times.entries()) {
    const spread = `(${brief(Math.min(...own))} to ${brief(Math.max(...own))}; first ${brief(first[at].milliseconds)})`;
    const ratio = at === 0 ? "" : `${brief(median(own) / median(times[0]))}× evofeat's time`;
    console.log(`  ${present[at].name.padEnd(22)}${brief(median(own)).padStart(9)} ms ${spread.padEnd(36)}${ratio}`);
  }
  return times.map(median);
}

/** Runs the suites that the command line names after the data folder, or all of them. */
export async function runSuites(suites: Record<string, Suite>): Promise<void> {
  const words = process.argv.slice(2);
  const chosen = words.filter((word) => Object.hasOwn(suites, word));
  const folder = words.find((word) => !chosen.includes(word));
  for (const name of chosen.length > 0 ? chosen : Object.keys(suites)) await suites[name](folder);
}
