import { sum } from "../../data/dense.js";
import { show } from "../../data/errors.js";
import { BaseEstimator } from "../../data/estimator.js";
import { beginFit, factsOf, fitNested, type Training } from "../../data/fit.js";
import type { Data, Label, Labels, RunOptions } from "../../data/interfaces.js";
import { pick } from "../../data/labels.js";
import { autoOr, checkOptions, integer, type Rules, seed } from "../../data/options.js";
import { DEFAULT_SEED, Random } from "../../data/random.js";
import { labelsOf, runOptionsOf, type Table, withColumns } from "../../data/table.js";
import { type Folds, innerFolds } from "../../held-out/folds.js";
import { finishFit } from "../../models/finish-fit.js";
import { requireEmbeddable } from "../../ridge/embedding.js";
import { DEFE } from "../defe/defe.js";
import { baggedWeights } from "./bagged-selection.js";
import { type Candidate, recipeTask, type Tried } from "./candidates.js";
import { type MembersJob, memberModel, membersTask } from "./members.js";
import { EnsembleModel, type Member } from "./model.js";
import { RECIPES, REPRESENTATIONS, type RepresentationName, recipesFor } from "./recipes.js";
import { quickToRead, type Represented, represent } from "./represent.js";

export interface AutoClassifierOptions {
  /** "auto" tries those that suit the table. docs/auto-classifier.md describes each. */
  representations?: "auto" | readonly RepresentationName[];
  /** The bootstrap samples of held-out rows, each of which picks members. */
  bags?: number;
  maxMembers?: number;
  seed?: number;
}

type Settings = Required<AutoClassifierOptions>;
type Resolved = Settings & { readonly representations: readonly RepresentationName[] };
export type AutoClassifierModel<L extends Label = Label> = EnsembleModel<L, Resolved>;

/** There the members' fits take most of the time, and a few are as accurate as many. */
const MOST_MEMBERS_OF_LONG_TABLE = 3;
/** A fold's cost is cubic in its rows, so a longer table is judged on a sample. */
const MOST_ROWS = 500;
const MOST_CLASSES = 125;
/** The held-out answers that candidates are compared on. More would hardly change the weights. */
const ANSWERS = 200;
/** Up to this many rows, every row is held out even so. */
const MOST_ROWS_FOR_ALL_FOLDS = 400;
/** Fewer rows than this cannot tell candidates apart. */
const LEAST_HELD_OUT = 10;

export const autoClassifierRules: Rules<AutoClassifierOptions> = {
  representations: autoOr({
    expected: `a list of some of ${REPRESENTATIONS.map(show).join(", ")}`,
    accepts: (value) =>
      Array.isArray(value) && value.length > 0 && [...value].every((name) => REPRESENTATIONS.includes(name)),
  }),
  bags: integer(1, 10_000),
  maxMembers: integer(1),
  seed,
};

/** Tries the representations that suit the table on the same folds, and averages the best by bagged selection. */
export class AutoClassifier extends BaseEstimator<Settings> {
  constructor(options?: AutoClassifierOptions) {
    const { representations = "auto", ...named } = checkOptions("AutoClassifier", options, autoClassifierRules);
    super("auto-classifier", {
      representations: representations === "auto" ? "auto" : Object.freeze([...new Set(representations)]),
      bags: 60,
      maxMembers: 6,
      seed: DEFAULT_SEED,
      ...named,
    });
  }

  async fit<L extends Label>(X: Data, y: Labels<L>, run?: RunOptions): Promise<AutoClassifierModel<L>> {
    const given = await beginFit(X, y, run);
    const training = { ...given, view: await given.context.run(quickToRead(given.view)) };
    const { context, target } = training;
    requireEmbeddable(training, "linear");
    const wanted = this.options.representations;
    const representations = wanted === "auto" ? await context.run(recipesFor(training)) : wanted;
    const options = { ...this.options, representations };

    const folds = planFolds(training, options.seed);
    const results = folds === null ? [] : await tryRecipes(training, folds, options);
    const candidates = results.flatMap((result) => result.candidates);
    const chosen = folds === null || candidates.length === 0 ? [] : await fitMembers(training, results, folds, options);
    const members = (chosen.length > 0 ? chosen : [await fallBack(training, folds, options.seed)]) as Member<L>[];
    const tried = candidates
      .map(({ name, calibration }) => ({ name, brier: calibration.brier }))
      .sort((a, b) => a.brier - b.brier);
    return finishFit(
      training,
      new EnsembleModel(factsOf(training, options), { classes: target.classes, members, candidates: tried }),
    );
  }
}

/** Null where too few rows can be held out. */
function planFolds(table: Table, seed: number): Folds | null {
  const enoughAnswers = table.view.rows > MOST_ROWS_FOR_ALL_FOLDS ? ANSWERS : undefined;
  const folds = innerFolds(table, {
    seed,
    mostRows: MOST_ROWS,
    mostClasses: MOST_CLASSES,
    leastAnswers: ANSWERS,
    enoughAnswers,
  });
  const heldOut = new Set(folds?.folds.flatMap(({ test }) => [...test])).size;
  return folds && heldOut >= Math.max(LEAST_HELD_OUT, Math.min(ANSWERS, folds.rows.length) / 2) ? folds : null;
}

function tryRecipes({ view, context }: Training, folds: Folds, { representations, seed }: Resolved): Promise<Tried[]> {
  return context.map(
    recipeTask,
    representations.map((recipe: RepresentationName) => ({ recipe, folds, rows: view.rows, seed })),
    "trial",
  );
}

/** Weights the candidates, and fits those that got any weight on all the rows. The heaviest comes first. */
async function fitMembers(
  training: Training,
  results: readonly Tried[],
  folds: Folds,
  { bags, maxMembers, seed }: Resolved,
): Promise<Member<Label>[]> {
  const { view, groupOf, context } = training;
  const all = results.flatMap((result) => result.candidates);
  const most = view.rows > MOST_ROWS ? Math.min(maxMembers, MOST_MEMBERS_OF_LONG_TABLE) : maxMembers;
  const unitOf = groupOf ? pick(groupOf, all[0].rows) : all[0].rows;
  const errors = all.map((candidate) => candidate.errors);
  const weights = await context.run(
    baggedWeights(errors, unitOf, { bags, maxMembers: most }, new Random(seed, "bags")),
  );
  const weightOf = (candidate: Candidate): number => weights[all.indexOf(candidate)];

  const [tables, jobs]: [Represented[], MembersJob[]] = [[], []];
  for (const result of results) {
    const candidates = result.candidates.filter((candidate) => weightOf(candidate) > 0);
    if (candidates.length === 0) continue;
    const represented =
      result.represented ?? (await represent(RECIPES[candidates[0].recipe].steps, training, seed, context));
    if (represented === null) continue;
    tables.push(represented);
    jobs.push({
      table: withColumns(training, represented.view),
      candidates,
      isSampled: folds.rows.length < view.rows,
      seed,
    });
  }
  const members = (await context.map(membersTask, jobs, "member")).flatMap((outputs, at) =>
    outputs.flatMap((parts, place) => {
      const candidate = jobs[at].candidates[place];
      return parts === null
        ? []
        : [{ name: candidate.name, weight: weightOf(candidate), model: memberModel(tables[at], parts) }];
    }),
  );
  const total = sum(members.map(({ weight }) => weight));
  return members.map((member) => ({ ...member, weight: member.weight / total })).sort((a, b) => b.weight - a.weight);
}

async function fallBack(training: Training, folds: Folds | null, seed: number): Promise<Member<Label>> {
  const { view, groupOf, context, warnings } = training;
  const reason =
    folds === null
      ? `There are too few ${groupOf === null ? "rows" : "groups"} in each class for folds`
      : "No representation tells the classes apart";
  warnings.push(`${reason}, so AutoClassifier falls back on default DEFE.`);
  const model = await fitNested(new DEFE({ seed }), view, labelsOf(training), context, runOptionsOf(training));
  warnings.push(...model.warnings);
  return { name: "defe", weight: 1, model };
}
