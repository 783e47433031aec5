import { sum } from "../core/dense.js";
import { show } from "../core/errors.js";
import { BaseEstimator } from "../core/estimator.js";
import type { Training } from "../core/fit.js";
import { beginFit, factsOf, fitNested } from "../core/fit.js";
import type { Data, Label, Labels, RunOptions } from "../core/interfaces.js";
import type { Rules } from "../core/options.js";
import { autoOr, checkOptions, integer, seed } from "../core/options.js";
import { DEFAULT_SEED, Random } from "../core/random.js";
import { requireEmbeddable } from "../discriminant/embedding.js";
import { DEFE } from "../extraction/defe.js";
import type { Member } from "../models/ensemble-model.js";
import { EnsembleModel } from "../models/ensemble-model.js";
import { finishFit } from "../preprocess/finish-fit.js";
import { baggedWeights } from "./bagged-selection.js";
import type { Candidate } from "./candidates.js";
import { brierOf, tryCandidates } from "./candidates.js";
import type { MemberJob } from "./fit-member.js";
import { calibrationOf, memberTask, withSteps } from "./fit-member.js";
import type { RepresentationName } from "./recipes.js";
import { RECIPES, REPRESENTATIONS, recipesFor } from "./recipes.js";
import type { Represented } from "./represent.js";
import { Representations } from "./represent.js";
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
    const training = await beginFit(X, y, run);
    const { context, classes } = training;
    requireEmbeddable(training, "linear");
    const wanted = this.options.representations;
    const representations = wanted === "auto" ? recipesFor(await context.run(kindOfTable(training))) : wanted;
    const options = { ...this.options, representations };

    const trial = planTrial(training, options.seed);
    const candidates = trial === null ? [] : await tryCandidates(await representAll(training, options), trial, context);
    const chosen =
      trial === null || candidates.length === 0 ? [] : await fitMembers(training, candidates, trial, options);
    const members = chosen.length > 0 ? chosen : [await fallBack(training, y, trial, options.seed)];
    const tried = candidates.map((candidate) => ({ name: candidate.name, brier: brierOf(candidate) }));
    const parts = { classes, members: members as Member<L>[], candidates: tried.sort((a, b) => a.brier - b.brier) };
    return finishFit(training, new EnsembleModel(factsOf(training, options), parts));
  }
}

async function representAll(
  training: Training,
  { representations, seed }: Resolved,
): Promise<Map<RepresentationName, Represented>> {
  const fitted = new Representations(training, seed);
  const tables = new Map<RepresentationName, Represented>();
  for (const name of representations) {
    const represented = await fitted.after(RECIPES[name].steps);
    if (represented !== null) tables.set(name, represented);
  }
  return tables;
}

/** Weights the candidates, and fits those that got any weight on all the rows. The heaviest comes first. */
async function fitMembers(
  training: Training,
  candidates: readonly Candidate[],
  trial: Trial,
  options: Resolved,
): Promise<Member<Label>[]> {
  const { view, classes, classOf, counts, groupOf, context } = training;
  const errors = candidates.map((candidate) => candidate.errors);
  const maxMembers = Math.min(
    options.maxMembers,
    view.rows > MOST_ROWS ? MOST_MEMBERS_OF_LONG_TABLE : Number.POSITIVE_INFINITY,
  );
  const weights = await context.run(
    baggedWeights(errors, trial.unitOf, { bags: options.bags, maxMembers }, new Random(options.seed, "bags")),
  );
  const picked = candidates
    .map((candidate, at) => ({ ...candidate, weight: weights[at] }))
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight);

  const jobs: MemberJob[] = [];
  for (const candidate of picked) {
    const calibrated = trial.rows.length === view.rows ? await context.run(calibrationOf(candidate)) : null;
    const chosen = { ...candidate.chosen, seed: options.seed };
    jobs.push({ view: candidate.represented.view, classes, classOf, counts, groupOf, chosen, calibrated });
  }
  const models = await context.map(memberTask, jobs, "member");
  const members = picked.flatMap(({ name, weight, represented }, at) => {
    const model = models[at];
    return model === null ? [] : [{ name, weight, model: withSteps(represented, model) }];
  });
  const total = sum(members.map(({ weight }) => weight));
  return members.map((member) => ({ ...member, weight: member.weight / total }));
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
