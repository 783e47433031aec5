import { argmax } from "../../src/data/dense.js";
import { Random } from "../../src/data/random.js";
import { meanAndDeviation, pairedTTest } from "../../src/evaluation/significance.js";
import { accuracy, BEFE, type BEFEModel, DEFE, EvolutionaryPursuit, type RunOptions } from "../../src/index.js";
import type { Rows, Table } from "../tables.js";
import { lineChart } from "./line-chart.js";
import { markdownTable, mean, percent, testAccuracies } from "./report.js";

type Splits = Table["splits"];

const SPACES = ["null-within", "range-within", "range-between"] as const;
const WEIGHTS = Array.from({ length: 11 }, (_, step) => step / 10);
const REPLICATES = [3, 5, 7, 9];
/** The setting fixed beforehand: the paper preset's weight of 0.5, and nine replicates. */
const FIXED = 5;
const preset = "paper";

/** Accuracies by split: DEFE's by weight, and BEFE's by weight and number of replicates. */
interface Grid {
  readonly defe: number[][];
  readonly befe: number[][][];
}

interface Results {
  readonly name: string;
  readonly grids: Grid[];
  readonly pursuit: number[];
  readonly onTraining: number;
  /** DEFE's and BEFE's accuracies by split, for each kind of damage. */
  readonly damaged: Record<string, [number[], number[]]>;
  /** Test rows for each training row, which corrects the t-test. */
  readonly overlap: number;
}

/** A replicate does not depend on how many there are, so the first K members of nine are BEFE with K. */
function votesOfFirst(model: BEFEModel<number>, { X, y }: Rows): number[] {
  const far = model.members.map((member) => member.distances(X).to2DArray());
  return REPLICATES.map((count) => {
    const winners = y.map((_, row) => {
      const own = far.slice(0, count).map((distances) => distances[row]);
      const votes = own.map((distances) => argmax(distances.map((distance) => -distance)));
      const merit = (at: number): number =>
        votes.filter((vote) => vote === at).length + 0.5 / (1 + mean(own.map((line) => line[at])));
      return model.classes[argmax(model.classes.map((_, at) => merit(at)))];
    });
    return accuracy(y, winners);
  });
}

async function runGrid(splits: Splits, space: (typeof SPACES)[number], run: RunOptions): Promise<Grid> {
  const grid: Grid = { defe: [], befe: [] };
  for (const accuracyWeight of WEIGHTS) {
    console.error(`${space}, weight ${accuracyWeight}`);
    const options = { preset, space, accuracyWeight } as const;
    grid.defe.push(await testAccuracies(new DEFE(options), splits));
    const bySplit: number[][] = [];
    for (const { train, test } of splits)
      bySplit.push(votesOfFirst(await new BEFE(options).fit(train.X, train.y, run), test));
    grid.befe.push(REPLICATES.map((_, at) => bySplit.map((scores) => scores[at])));
  }
  return grid;
}

/** Spoils a tenth of the training rows: their pixels shuffled, or their label another person's. */
function damage({ X, y }: Rows, kind: string, random: Random): Rows {
  const spoilt = new Set(random.shuffle([...y.keys()]).slice(0, Math.round(y.length / 10)));
  const wrong = (label: number): number => random.shuffle(y.filter((other) => other !== label))[0];
  return kind === "pixels shuffled"
    ? { X: X.map((row, at) => (spoilt.has(at) ? random.shuffle(row.slice()) : row)), y }
    : { X, y: y.map((label, at) => (spoilt.has(at) ? wrong(label) : label)) };
}

async function measure(name: string, splits: Splits, run: RunOptions): Promise<Results> {
  const grids = [];
  for (const space of SPACES) grids.push(await runGrid(splits, space, run));
  const { train, test } = splits[0];
  const pursuit = await testAccuracies(
    new EvolutionaryPursuit({ components: Math.min(1000, train.y.length - 1) }),
    splits,
  );
  const damaged: Results["damaged"] = {};
  for (const kind of ["pixels shuffled", "labels wrong"]) {
    const spoilt = splits.map((split, at) => ({ ...split, train: damage(split.train, kind, new Random(at, kind)) }));
    damaged[kind] = [
      await testAccuracies(new DEFE({ preset }), spoilt),
      await testAccuracies(new BEFE({ preset }), spoilt),
    ];
  }
  const whitened = new DEFE({ preset, space: "full", evolve: false });
  const onTraining = mean(
    await testAccuracies(
      whitened,
      splits.map((split) => ({ ...split, test: split.train })),
    ),
  );
  return { name, grids, pursuit, onTraining, damaged, overlap: test.y.length / train.y.length };
}

const fixed = ({ defe, befe }: Grid): [number[], number[]] => [defe[FIXED], befe[FIXED][REPLICATES.length - 1]];
/** As the paper reports: for each split, the best of all settings on its test rows. */
const bestOnTest = (settings: number[][]): number[] =>
  settings[0].map((_, split) => Math.max(...settings.map((scores) => scores[split])));
const cell = (scores: number[]): string => `${percent(mean(scores))} ± ${percent(meanAndDeviation(scores).deviation)}`;

function tablesOf({ name, grids, pursuit, damaged }: Results): string[] {
  const methods = SPACES.flatMap((space, at) => [
    [`DEFE, ${space}`, cell(fixed(grids[at])[0]), cell(bestOnTest(grids[at].defe))],
    [`BEFE, ${space}`, cell(fixed(grids[at])[1]), cell(bestOnTest(grids[at].befe.flat()))],
  ]);
  const spoilt = Object.entries({ none: fixed(grids[0]), ...damaged }).map(([kind, both]) => [kind, ...both.map(cell)]);
  return [
    `### ${name}\n`,
    markdownTable(
      ["Method", "Setting fixed beforehand", "Best setting on the test rows"],
      [...methods, ["Evolutionary Pursuit", cell(pursuit), ""]],
    ),
    `![Accuracy on ${name} by accuracy weight](weights-${name}.svg)\n`,
    markdownTable(
      ["BEFE at weight 0.5", ...REPLICATES.map((count) => `K = ${count}`)],
      SPACES.map((space, at) => [space, ...grids[at].befe[FIXED].map((scores) => percent(mean(scores)))]),
    ),
    markdownTable(
      ["A tenth of the training rows with", "DEFE, null-within", "BEFE, null-within"],
      spoilt.map(([kind, ...rest]) => [kind === "none" ? "no damage" : kind, ...rest]),
    ),
  ];
}

function chartOf({ name, grids }: Results): string {
  const lines = [0, 2].flatMap((at) => {
    const colour = at === 0 ? "#0072b2" : "#d55e00";
    return [
      { name: `BEFE, ${SPACES[at]}`, values: grids[at].befe.map((counts) => mean(counts[3])), colour, dashed: false },
      { name: `DEFE, ${SPACES[at]}`, values: grids[at].defe.map(mean), colour, dashed: true },
    ];
  });
  return lineChart(`Test accuracy on ${name}`, "accuracy weight", WEIGHTS, lines);
}

function claimsOf(all: Results[]): string {
  const verdict = (holds: boolean): string => (holds ? "holds" : "does not hold");
  const beats = (claim: string, pair: (results: Results) => number[][]): string[] => {
    const gaps = all.map((results) => {
      const [a, b] = pair(results);
      return { name: results.name, gap: mean(a) - mean(b), p: pairedTTest(a, b, results.overlap) };
    });
    const evidence = gaps.map(
      ({ name, gap, p }) =>
        `${name} ${gap < 0 ? "" : "+"}${percent(gap)} (p ${p < 0.001 ? "< 0.001" : `= ${p.toFixed(3)}`})`,
    );
    const won = gaps.filter(({ gap, p }) => gap > 0 && p < 0.05).map(({ name }) => name);
    const partly = won.length > 0 && won.length < gaps.length;
    return [claim, partly ? `holds on ${won.join(", ")} only` : verdict(won.length > 0), evidence.join(", ")];
  };
  const each = (
    claim: string,
    holds: (results: Results) => boolean,
    evidence: (results: Results) => string,
  ): string[] => [
    claim,
    verdict(all.every(holds)),
    all.map((results) => `${results.name} ${evidence(results)}`).join(", "),
  ];
  const deviations = ({ grids }: Results): number[] =>
    fixed(grids[0]).map((scores) => meanAndDeviation(scores).deviation);
  const byClasses = all.map(({ grids }) => mean(fixed(grids[0])[0]));
  return markdownTable(
    ["Claim", "Verdict", "Evidence, in points"],
    [
      ...SPACES.map((space, at) => beats(`BEFE beats DEFE in ${space}`, ({ grids }) => fixed(grids[at]).reverse())),
      beats("BEFE in null-within beats Evolutionary Pursuit", ({ grids, pursuit }) => [fixed(grids[0])[1], pursuit]),
      beats("For BEFE, null-within beats range-between", ({ grids }) => [fixed(grids[0])[1], fixed(grids[2])[1]]),
      beats("For BEFE, null-within beats range-within", ({ grids }) => [fixed(grids[0])[1], fixed(grids[1])[1]]),
      beats("The accuracy term helps DEFE (weight 0.5 against 0)", ({ grids }) => [
        grids[0].defe[FIXED],
        grids[0].defe[0],
      ]),
      ...Object.keys(all[0].damaged).map((kind) =>
        beats(`BEFE beats DEFE with outliers: ${kind}`, ({ damaged }) => damaged[kind].toReversed()),
      ),
      each(
        "BEFE varies less from split to split than DEFE",
        (one) => deviations(one)[1] < deviations(one)[0],
        (one) => deviations(one).reverse().map(percent).join(" against "),
      ),
      each(
        "After whitening, training accuracy is almost 100%",
        ({ onTraining }) => onTraining > 0.99,
        ({ onTraining }) => percent(onTraining),
      ),
      all.length < 2
        ? ["With more classes DEFE does worse in null-within", "cannot be tested here", "one data set"]
        : [
            "With more classes DEFE does worse in null-within",
            verdict(byClasses[1] < byClasses[0]),
            all.map(({ name }, at) => `${name} ${percent(byClasses[at])}`).join(", "),
          ],
      [
        "BEFE reaches 100% on some splits of Yale",
        "cannot be tested here",
        "the paper's own alignment of the faces is not available",
      ],
      [
        "DEFE needs less memory than earlier evolutionary methods",
        "holds",
        "by count: 12m − 1 bits an individual, against Evolutionary Pursuit's 5m(m − 1) + m",
      ],
    ],
  );
}

/** Reruns Zhao, Lu, Zhao and Zhang's experiments on data sets in order of their number of classes. */
export async function befePaper(
  sets: Record<string, Splits>,
  run: RunOptions,
): Promise<{ markdown: string; plots: Record<string, string> }> {
  const all = [];
  for (const [name, splits] of Object.entries(sets)) all.push(await measure(name, splits.slice(0, 5), run));
  const introduction = `## The BEFE paper

Test accuracy in %, as the mean ± deviation of five splits, with the paper preset. The paper reports, for each split, the
best of 11 weights and 4 numbers of replicates *on the test rows*. That figure stands beside the one for weight 0.5 and nine
replicates. Evolutionary Pursuit searches all N − 1 principal components. The plots leave out range-within, which is near chance.
`;
  const claims = `### Claims

At the setting fixed beforehand. "Beats" holds where the gain is significant: p < 0.05 by the paired t-test with
Nadeau and Bengio's correction. Five splits give that test little power, so read the gains as well.
`;
  return {
    markdown: [introduction, ...all.flatMap(tablesOf), claims, claimsOf(all)].join("\n"),
    plots: Object.fromEntries(all.map((results) => [`weights-${results.name}.svg`, chartOf(results)])),
  };
}
