// What AutoClassifier and AutoRegressor share: each recipe's candidates meet the same folds, bagged selection weights
// them by their held-out errors, and those with any weight are fitted on all the rows.

import { someColumnVaries } from "../../columns/varying-columns.js";
import { PipelineModel } from "../../compose/pipeline/model.js";
import type { Task } from "../../data/context.js";
import { type Dense, dot, sum } from "../../data/dense.js";
import type { Facts } from "../../data/facts.js";
import type { FitInput } from "../../data/fit.js";
import type { Estimator } from "../../data/interfaces.js";
import { type Encoded, encodeLabels, pick } from "../../data/labels.js";
import { Random } from "../../data/random.js";
import type { Steps } from "../../data/steps.js";
import { type Table, withColumns } from "../../data/table.js";
import type { Folds } from "../../held-out/folds.js";
import type { BaseModel } from "../../models/base-model.js";
import { baggedWeights, lossesOf } from "./bagged-selection.js";
import type { Member } from "./members.js";
import type { AutoResolved, AutoSettings } from "./options.js";
import { kindOf, type Recipe, recipesFor } from "./recipe.js";
import { quickToRead, type Represented, represent } from "./represent.js";
import { type UntoldSeries, untoldSeries } from "./untold-series.js";

/** A fold's cost is cubic in its rows, so a longer table is judged on a sample. */
const MOST_JUDGED_ROWS = 500;
/** From so many columns on, the Gram matrices are most of a fit, and the sample is smaller. */
export const MANY_COLUMNS = 1500;
const MOST_JUDGED_WIDE_ROWS = 300;
/** There the members' fits take most of the time, and a few are as accurate as many. */
const MOST_MEMBERS_OF_LONG_TABLE = 3;

export function mostJudgedRows({ view, shape }: Table<unknown>): number {
  return view.columns > MANY_COLUMNS && shape.kind === "plain" && !view.isSparse
    ? MOST_JUDGED_WIDE_ROWS
    : MOST_JUDGED_ROWS;
}

export interface Candidate<Name extends string> {
  readonly name: string;
  readonly recipe: Name;
  /** The rows of the answers that judged it, which are the same for every candidate. */
  readonly rows: Int32Array;
  /** One line for each of those answers. The sum of its squares is the answer's loss. */
  readonly errors: Dense;
}

export interface RecipeJob<Name, Target> {
  readonly recipe: Name;
  readonly folds: Folds<Target>;
  /** Those of the whole table. */
  readonly rows: number;
  /** Whether the table is of series, whose own candidate makes a curved fit of any other needless. */
  readonly isSeries: boolean;
  readonly seed: number;
}

export interface Tried<Own> {
  /** None where the recipe leaves all rows alike. */
  readonly candidates: readonly Own[];
  /** For the members to start from. Null where there are no steps, or they saw only a sample. */
  readonly represented: Represented | null;
}

/** The fit of one recipe's members, on all training rows after its steps. */
export interface MembersJob<Own, Target> {
  readonly table: Table<Target>;
  readonly candidates: readonly Own[];
  readonly folds: Folds<Target>;
  readonly seed: number;
}

/** What differs between classes and numbers. `Parts` is a fitted member's last step, as plain data. */
export interface Learner<Name extends string, Target, Own, Parts> {
  readonly recipes: Readonly<Record<Name, Recipe>>;
  readonly recipeTask: Task<RecipeJob<Name, Target>, Tried<Own>>;
  /** A result for each candidate, or null where it has nothing to learn from. */
  readonly membersTask: Task<MembersJob<Own, Target>, (Parts | null)[]>;
  /** The model of these parts, and the estimator that would give its like. */
  lastStep(parts: Parts, facts: Omit<Facts, "options">): { readonly estimator: Estimator; readonly model: BaseModel };
  /** A candidate is far ahead only where its loss is also this much less. */
  readonly farGap: number;
}

/** The task that fits a recipe's steps, and then has `judge` score its candidates on the folds. */
export function recipeTaskOf<Name extends string, Target extends Encoded, Own>(
  name: string,
  recipes: Readonly<Record<Name, Recipe>>,
  judge: (job: RecipeJob<Name, Target>) => Steps<Own[]>,
): Task<RecipeJob<Name, Target>, Tried<Own>> {
  return {
    name,
    async run(job, context) {
      const { recipe, folds, rows, seed } = job;
      const represented = await represent(recipes[recipe].steps, folds.sample, seed, context);
      if (represented === null || !(await context.run(someColumnVaries(represented.view))))
        return { candidates: [], represented: null };
      const sample = withColumns(folds.sample, represented.view);
      const candidates = await context.run(judge({ ...job, folds: { ...folds, sample } }));
      return {
        candidates,
        represented: represented.models.length > 0 && sample.view.rows === rows ? represented : null,
      };
    },
  };
}

/** What a fit will try. */
export interface Prepared<Name extends string, Target> {
  /** The checked table, in a form that is quick to read. */
  readonly training: FitInput<Target>;
  readonly options: AutoResolved<Name>;
  readonly untold: UntoldSeries | null;
}

export async function prepare<Name extends string, Target extends Encoded>(
  given: FitInput<Target>,
  recipes: Readonly<Record<Name, Recipe>>,
  settings: AutoSettings<Name>,
): Promise<Prepared<Name, Target>> {
  const training = { ...given, view: await given.context.run(quickToRead(given.view)) };
  const { representations } = settings;
  if (representations !== "auto") return { training, options: { ...settings, representations }, untold: null };
  const kind = await given.context.run(kindOf(training));
  return {
    training,
    options: { ...settings, representations: recipesFor(recipes, kind) },
    untold: await given.context.run(untoldSeries(training, kind)),
  };
}

/** Each recipe's candidates. An untold series counts only if it beats all the others, since by chance it would come near. */
async function tryRecipes<Name extends string, Target extends Encoded, Own extends Candidate<Name>>(
  task: Task<RecipeJob<Name, Target>, Tried<Own>>,
  { training: { view, shape, context }, options: { representations, seed }, untold }: Prepared<Name, Target>,
  folds: Folds<Target>,
): Promise<Tried<Own>[]> {
  const jobOf = (recipe: Name): RecipeJob<Name, Target> => ({
    recipe,
    folds,
    rows: view.rows,
    isSeries: shape.kind === "series",
    seed,
  });
  const leastLoss = (results: readonly Tried<Own>[]): number =>
    Math.min(
      ...results.flatMap(({ candidates }) =>
        candidates.map(({ errors }) => dot(errors.values, errors.values) / errors.rows),
      ),
    );
  const usual = await context.map(task, representations.map(jobOf), "trial");
  if (untold === null || leastLoss(usual) <= untold.poorLoss) return usual;
  const series = await task.run(jobOf("series" as Name), context.child("series"));
  return leastLoss([series]) < Math.min(leastLoss(usual), untold.usefulLoss) ? [...usual, series] : usual;
}

export interface Grown<Own, Parts> {
  readonly candidates: readonly Own[];
  /** The heaviest first. There are none where no candidate could be fitted. */
  readonly members: readonly (Member<BaseModel> & { readonly candidate: Own; readonly parts: Parts })[];
  /** The candidates' weights by the answers of only some rows, with this many bags. */
  weightsBy(isUsed: (row: number) => boolean, bags: number, random: Random): Steps<Float64Array>;
}

export async function grow<Name extends string, Target extends Encoded, Own extends Candidate<Name>, Parts>(
  learner: Learner<Name, Target, Own, Parts>,
  prepared: Prepared<Name, Target>,
  folds: Folds<Target>,
): Promise<Grown<Own, Parts> | null> {
  const { training, options } = prepared;
  const [{ view, groupOf, context }, { bags, maxMembers, seed }] = [training, options];
  const results = await tryRecipes(learner.recipeTask, prepared, folds);
  const all = results.flatMap((result) => result.candidates);
  if (all.length === 0) return null;

  const [{ rows }] = all;
  const units = encodeLabels(groupOf ? pick(groupOf, rows) : rows);
  const losses = await context.run(
    lossesOf(
      all.map((candidate) => candidate.errors),
      units,
    ),
  );
  const most = view.rows > mostJudgedRows(training) ? Math.min(maxMembers, MOST_MEMBERS_OF_LONG_TABLE) : maxMembers;
  const favoured = [...all.keys()].filter((at) => learner.recipes[all[at].recipe].favoured);
  const weightsBy: Grown<Own, Parts>["weightsBy"] = (isUsed, count, random) => {
    const used = Int32Array.from(new Set(units.classOf.filter((_, answer) => isUsed(rows[answer])))).sort();
    return baggedWeights(losses, used, { bags: count, maxMembers: most, farGap: learner.farGap, favoured }, random);
  };
  const weights = await context.run(weightsBy(() => true, bags, new Random(seed, "bags")));
  const weightOf = (candidate: Own): number => weights[all.indexOf(candidate)];

  const [tables, jobs]: [Represented[], MembersJob<Own, Target>[]] = [[], []];
  for (const result of results) {
    const candidates = result.candidates.filter((candidate) => weightOf(candidate) > 0);
    if (candidates.length === 0) continue;
    const represented =
      result.represented ?? (await represent(learner.recipes[candidates[0].recipe].steps, training, seed, context));
    if (represented === null) continue;
    tables.push(represented);
    jobs.push({ table: withColumns(training, represented.view), candidates, folds, seed });
  }
  const members = (await context.map(learner.membersTask, jobs, "member")).flatMap((outputs, at) =>
    outputs.flatMap((parts, place) => {
      if (parts === null) return [];
      const candidate = jobs[at].candidates[place];
      const last = learner.lastStep(parts, { ...NO_FACTS, featureCount: tables[at].view.columns });
      return [
        { name: candidate.name, weight: weightOf(candidate), model: memberModel(tables[at], last), candidate, parts },
      ];
    }),
  );
  const total = sum(members.map(({ weight }) => weight));
  const shared = members.map((member) => ({ ...member, weight: member.weight / total }));
  return { candidates: all, members: shared.sort((a, b) => b.weight - a.weight), weightsBy };
}

/** A member leaves these to its ensemble. */
export const NO_FACTS = { featureNames: null, metadata: null, warnings: [] };

/** The model that takes the caller's rows: the last step alone, or a pipeline that ends in it. */
function memberModel({ estimators, models }: Represented, last: { estimator: Estimator; model: BaseModel }): BaseModel {
  if (models.length === 0) return last.model;
  return new PipelineModel(
    { ...NO_FACTS, options: { steps: [...estimators, last.estimator] }, featureCount: models[0].featureCount },
    { steps: [...models, last.model], deviations: models.map(() => null) },
  );
}
