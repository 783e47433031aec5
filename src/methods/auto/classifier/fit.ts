import { BaseEstimator } from "../../../data/estimator.js";
import { beginFit, factsOf, fitNested, type Training } from "../../../data/fit.js";
import type { Data, Label, Labels, RunOptions } from "../../../data/interfaces.js";
import type { Encoded } from "../../../data/labels.js";
import { checkOptions, type Rules } from "../../../data/options.js";
import { labelsOf, runOptionsOf, type Table } from "../../../data/table.js";
import { type Folds, innerFolds } from "../../../held-out/folds.js";
import { finishFit } from "../../../models/finish-fit.js";
import { requireClassCount, requireEmbeddable } from "../../../ridge/embedding.js";
import { ShrinkageLDA, type ShrinkageParts } from "../../baselines/shrinkage-lda.js";
import { DEFE } from "../../defe/defe.js";
import { DiscriminantModel } from "../../discriminant/model.js";
import { grow, type Learner, MANY_COLUMNS, mostJudgedRows, prepare } from "../ensemble.js";
import type { Member } from "../members.js";
import { type AutoOptions, type AutoResolved, type AutoSettings, autoRules, autoSettings } from "../options.js";
import { type ClassCandidate, recipeTask } from "./candidates.js";
import { membersTask } from "./members.js";
import { EnsembleModel, type MemberModel } from "./model.js";
import { RECIPES, type RepresentationName } from "./recipes.js";
import { isSolvedByIteration } from "./sparse-member.js";

/** The options of `AutoClassifier`. docs/methods/automatic.md names its representations. */
export type AutoClassifierOptions = AutoOptions<RepresentationName>;

/** What `AutoClassifier` fits. */
export type AutoClassifierModel<L extends Label = Label> = EnsembleModel<L, AutoResolved<RepresentationName>>;

const MOST_CLASSES = 125;
/** The held-out answers that candidates are compared on. More would hardly change the weights. */
const ANSWERS = 200;
/** Fewer rows than this are dealt into folds again. */
const LEAST_ANSWERS = 150;
/** Each deal weighs the columns anew. With many, that is most of a fit, and a second deal hardly changes the answer. */
const LEAST_ANSWERS_OF_WIDE = 40;
/** Unless a class is so small that it has given fewer answers than this, which are too few to fit its odds. */
const LEAST_ANSWERS_OF_CLASS = 10;
/** Up to this many rows, every row is held out even so. */
const MOST_ROWS_FOR_ALL_FOLDS = 400;
/** Fewer rows than this cannot tell candidates apart. */
const LEAST_HELD_OUT = 10;

/** A Brier score this much better is a clear lead, however small the scores are. */
const FAR_GAP = 0.05;

export const autoClassifierRules: Rules<AutoClassifierOptions> = autoRules(RECIPES);

const learner: Learner<RepresentationName, Encoded, ClassCandidate, ShrinkageParts> = {
  recipes: RECIPES,
  recipeTask,
  membersTask,
  lastStep: ({ options, parts }, facts) => ({
    estimator: new ShrinkageLDA(options),
    model: new DiscriminantModel("shrinkage-lda", { ...facts, options }, parts),
  }),
  farGap: FAR_GAP,
};

/** Tries the representations that suit the table on the same folds, and averages the best by bagged selection. */
export class AutoClassifier extends BaseEstimator<AutoSettings<RepresentationName>> {
  constructor(options?: AutoClassifierOptions) {
    super("auto-classifier", autoSettings(checkOptions("AutoClassifier", options, autoClassifierRules), 6));
  }

  /** Learns to tell the classes of y apart. */
  async fit<L extends Label>(X: Data, y: Labels<L>, run?: RunOptions): Promise<AutoClassifierModel<L>> {
    const given = await beginFit(X, y, run);
    if (isSolvedByIteration(given.view)) requireClassCount(given.target.counts.length);
    else requireEmbeddable(given, "linear");
    const prepared = await prepare(given, RECIPES, this.options);
    const { training, options } = prepared;
    const folds = planFolds(training, options.seed);
    const grown = folds && (await grow(learner, prepared, folds));
    const members = (grown?.members.length ? grown.members : [await fallBack(training, folds, options.seed)]) as Member<
      MemberModel<L>
    >[];
    const tried = (grown?.candidates ?? [])
      .map(({ name, calibration }) => ({ name, brier: calibration.brier }))
      .sort((a, b) => a.brier - b.brier);
    return finishFit(
      training,
      new EnsembleModel(factsOf(training, options), { classes: given.target.classes, members, candidates: tried }),
    );
  }
}

/** Null where too few rows can be held out. */
function planFolds(table: Table, seed: number): Folds | null {
  const enoughAnswers = table.view.rows > MOST_ROWS_FOR_ALL_FOLDS ? ANSWERS : undefined;
  const folds = innerFolds(table, {
    seed,
    mostRows: mostJudgedRows(table),
    mostClasses: MOST_CLASSES,
    leastAnswers: leastAnswersOf(table),
    enoughAnswers,
  });
  const heldOut = new Set(folds?.folds.flatMap(({ test }) => [...test])).size;
  return folds && heldOut >= Math.max(LEAST_HELD_OUT, Math.min(ANSWERS, folds.rows.length) / 2) ? folds : null;
}

async function fallBack(training: Training, folds: Folds | null, seed: number): Promise<Member<MemberModel>> {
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

function leastAnswersOf({ view, target }: Table): number {
  if (view.columns <= MANY_COLUMNS) return LEAST_ANSWERS;
  const deals = LEAST_ANSWERS_OF_CLASS / target.counts.reduce((a, b) => Math.min(a, b));
  return Math.min(LEAST_ANSWERS, Math.max(LEAST_ANSWERS_OF_WIDE, deals * view.rows));
}
