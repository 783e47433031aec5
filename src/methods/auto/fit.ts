import { sum } from "../../data/dense.js";
import { show } from "../../data/errors.js";
import { BaseEstimator } from "../../data/estimator.js";
import type { Training } from "../../data/fit.js";
import { beginFit, factsOf, fitNested } from "../../data/fit.js";
import type { Data, Label, Labels, RunOptions } from "../../data/interfaces.js";
import type { Rules } from "../../data/options.js";
import { autoOr, checkOptions, integer, seed } from "../../data/options.js";
import { DEFAULT_SEED, Random } from "../../data/random.js";
import { finishFit } from "../../models/finish-fit.js";
import { requireEmbeddable } from "../../ridge/embedding.js";
import { DEFE } from "../defe/defe.js";
import { baggedWeights } from "./bagged-selection.js";
import type { Candidate, Tried } from "./candidates.js";
import { brierOf, recipeTask } from "./candidates.js";
import type { MembersJob } from "./fit-member.js";
import { membersTask, modelOf, withSteps } from "./fit-member.js";
import type { Member } from "./model.js";
import { EnsembleModel } from "./model.js";
import type { RepresentationName } from "./recipes.js";
import { RECIPES, REPRESENTATIONS, recipesFor } from "./recipes.js";
import type { Represented } from "./represent.js";
import { quickToRead, represent } from "./represent.js";
import { kindOfTable } from "./table-kind.js";
import type { Trial } from "./trial.js";
import { MOST_ROWS, planTrial } from "./trial.js";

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
      bags: 20,
      maxMembers: 6,
      seed: DEFAULT_SEED,
      ...named,
    });
  }

  async fit<L extends Label>(X: Data, y: Labels<L>, run?: RunOptions): Promise<AutoClassifierModel<L>> {
    const given = await beginFit(X, y, run);
    const training = { ...given, view: await given.context.run(quickToRead(given.view)) };
    const { context, classes } = training;
    requireEmbeddable(training, "linear");
    const wanted = this.options.representations;
    const representations = wanted === "auto" ? recipesFor(await context.run(kindOfTable(training))) : wanted;
    const options = { ...this.options, representations };

    const trial = planTrial(training, options.seed);
    const results = trial === null ? [] : await tryRecipes(training, trial, options);
    const candidates = results.flatMap((result) => result.candidates);
    const chosen = trial === null || candidates.length === 0 ? [] : await fitMembers(training, results, trial, options);
    const members = chosen.length > 0 ? chosen : [await fallBack(training, y, trial, options.seed)];
    const tried = candidates.map((candidate) => ({ name: candidate.name, brier: brierOf(candidate) }));
    const parts = { classes, members: members as Member<L>[], candidates: tried.sort((a, b) => a.brier - b.brier) };
    return finishFit(training, new EnsembleModel(factsOf(training, options), parts));
  }
}

function tryRecipes({ view, imageSize, context }: Training, trial: Trial, options: Resolved): Promise<Tried[]> {
  const shared = { view: view.selectRows(trial.rows), trial, rows: view.rows, imageSize, seed: options.seed };
  const jobs = options.representations.map((recipe: RepresentationName) => ({ ...shared, recipe }));
  return context.map(recipeTask, jobs, "trial");
}

/** Weights the candidates, and fits those that got any weight on all the rows. The heaviest comes first. */
async function fitMembers(
  training: Training,
  results: readonly Tried[],
  trial: Trial,
  { bags, maxMembers, seed }: Resolved,
): Promise<Member<Label>[]> {
  const { view, imageSize, classes, classOf, counts, groupOf, context } = training;
  const all = results.flatMap((result) => result.candidates);
  const most = view.rows > MOST_ROWS ? Math.min(maxMembers, MOST_MEMBERS_OF_LONG_TABLE) : maxMembers;
  const errors = all.map((candidate) => candidate.errors);
  const weights = await context.run(
    baggedWeights(errors, trial.unitOf, { bags, maxMembers: most }, new Random(seed, "bags")),
  );
  const weightOf = (candidate: Candidate): number => weights[all.indexOf(candidate)];

  const [tables, jobs]: [Represented[], MembersJob[]] = [[], []];
  for (const result of results) {
    const candidates = result.candidates.filter((candidate) => weightOf(candidate) > 0);
    if (candidates.length === 0) continue;
    const { steps } = RECIPES[candidates[0].recipe];
    const table = result.represented ?? (await represent(steps, { view, imageSize, seed }, context));
    if (table === null) continue;
    tables.push(table);
    jobs.push({ view: table.view, classes, classOf, counts, groupOf, candidates, trial, seed });
  }
  const members = (await context.map(membersTask, jobs, "member")).flatMap((outputs, at) =>
    outputs.flatMap((fitted, place) => {
      const candidate = jobs[at].candidates[place];
      const model = fitted && withSteps(tables[at], modelOf(fitted, candidate, jobs[at]));
      return model === null ? [] : [{ name: candidate.name, weight: weightOf(candidate), model }];
    }),
  );
  const total = sum(members.map(({ weight }) => weight));
  return members.map((member) => ({ ...member, weight: member.weight / total })).sort((a, b) => b.weight - a.weight);
}

async function fallBack(
  { view, groupOf, context, warnings }: Training,
  y: Labels,
  trial: Trial | null,
  seed: number,
): Promise<Member<Label>> {
  const reason =
    trial === null
      ? `There are too few ${groupOf === null ? "rows" : "groups"} in each class for folds`
      : "No representation tells the classes apart";
  warnings.push(`${reason}, so AutoClassifier falls back on default DEFE.`);
  const model = await fitNested(new DEFE({ seed }), view, y, context, { groups: groupOf ?? undefined });
  warnings.push(...model.warnings);
  return { name: "defe", weight: 1, model };
}
