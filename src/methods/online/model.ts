import type { Matrix } from "ml-matrix";
import { batches, requireFinite } from "../../data/batches.js";
import { argmax, type Dense, range, rowOf, stack, sum, toMatrix } from "../../data/dense.js";
import type { Facts } from "../../data/facts.js";
import type { Data, Label, Labels, PredictOptions } from "../../data/interfaces.js";
import { flag, oneOf } from "../../data/options.js";
import type { Profile } from "../../data/profile.js";
import { finish } from "../../data/steps.js";
import type { View } from "../../data/view.js";
import { fitHead, NO_NOISE } from "../../heads/fit-head.js";
import type { ClassPriors } from "../../heads/priors.js";
import { rejectLimit } from "../../heads/rejection.js";
import { softmax } from "../../kernels/math.js";
import { frozen, type Loader } from "../../models/base-model.js";
import { classesWithout, encodeAdded } from "../../models/class-changes.js";
import { ClassifierModel, REJECTED } from "../../models/classifier-model.js";
import { guardedExamples } from "../../models/profile/wild-cells.js";
import { Saved } from "../../saved/load.js";
import type { State } from "../../saved/save.js";
import { hasSpread, keepClasses, loadMemory, type Memory, remember, saveMemory } from "./examples.js";
import { OnlineProfile } from "./profile.js";
import { learnRule, leavable, type OnlineRule, type OnlineSettings, type OnlineVerdict } from "./rule.js";
import { chooseShrinkage, type ShrinkageChoice } from "./shrinkage.js";

const UNCALIBRATED =
  "No class has two different examples, so probabilities are a guess and reject turns no row away. " +
  "Add examples, or check y: the labels may be ids.";
const STALE_SCATTER =
  "The spread of a forgotten class still counts, since its examples were no longer all kept. Fit again to remove it.";

/** What a model does with its examples, now and after each change. */
interface Habits {
  readonly choosesShrinkage: boolean;
  /** Whether it replaces wild cells. A part of another model leaves that to the whole. */
  readonly guards: boolean;
  readonly groupsNearCopies: boolean;
}

/** A linear discriminant that takes further examples and classes. Each change gives a new model. */
export class OnlineLDAModel<L extends Label = Label> extends ClassifierModel<L, OnlineSettings> {
  /** How many examples each of `classes` has had. */
  readonly counts: readonly number[];
  readonly #memory: Memory<L>;
  /** Worked out at the first question, so that a run of changes costs one decomposition. */
  #rule: OnlineRule | undefined;
  #inverseTemperature: number | undefined;
  readonly #choice: ShrinkageChoice | undefined;
  readonly #ordinary: OnlineProfile;
  readonly #habits: Habits;
  /** `classify` asks twice about its row: for the label, and for the probabilities. */
  readonly #judged = new WeakMap<View, OnlineVerdict>();

  /** @internal */
  constructor(
    facts: Facts<OnlineSettings>,
    memory: Memory<L>,
    habits: Habits,
    known: { rule?: OnlineRule; inverseTemperature?: number; choice?: ShrinkageChoice; ordinary?: OnlineProfile },
  ) {
    const { classes, counts, sums } = memory;
    const warnings = facts.warnings.filter((warning) => warning !== UNCALIBRATED && warning !== STALE_SCATTER);
    if (!hasSpread(memory)) warnings.push(UNCALIBRATED);
    if (sums !== null && sums.freedom > sum(counts) - classes.length) warnings.push(STALE_SCATTER);
    super("online-lda", { ...facts, warnings }, classes);
    this.counts = frozen([...counts]);
    this.#memory = memory;
    this.#rule = known.rule;
    this.#choice = known.choice;
    this.#habits = habits;
    this.#ordinary = OnlineProfile.of(memory, habits.guards, known.ordinary);
    this.#inverseTemperature = known.inverseTemperature;
    Object.freeze(this);
  }

  /** @internal Examples come as an app meets them, and their numbers say little of how common a class is. */
  override get priors(): ClassPriors {
    return { usual: "equal", counts: this.#memory.counts };
  }

  /** @internal */
  override get holdsRows(): boolean {
    return true;
  }

  /** @internal It follows from the examples, and so is not saved. */
  override get profile(): Profile | undefined {
    return this.#ordinary.plain;
  }

  /** @internal */
  override set profile(_: Profile | undefined) {}

  protected override get wholeProfile(): Profile | undefined {
    return this.#ordinary.whole;
  }

  /**
   * A model that has also seen these examples, of known classes or new ones. In any order and any batches, the answers
   * are those of one fit on all rows, but for rounding and wild cells.
   */
  withExamples(X: Data, y: Labels<L>): OnlineLDAModel<L> {
    const view = guardedExamples(this.asGiven(X), y, this);
    encodeAdded(this.classes, y, view.rows);
    return this.#with(finish(remember(this.#memory, view, y)));
  }

  /**
   * A model that has forgotten these classes. Once it no longer holds every example, their spread stays in the pooled
   * scatter, with a warning.
   */
  withoutClasses(labels: Labels<L>): OnlineLDAModel<L> {
    return this.#with(finish(keepClasses(this.#memory, classesWithout(this.classes, labels))));
  }

  #with(memory: Memory<L>): OnlineLDAModel<L> {
    const { shrinkage, distance } = this.options;
    const choice = this.#habits.choosesShrinkage ? finish(chooseShrinkage(memory, distance, this.#choice)) : undefined;
    const options = { shrinkage: choice?.shrinkage ?? shrinkage, distance };
    return new OnlineLDAModel({ ...this, options }, memory, this.#habits, { choice, ordinary: this.#ordinary });
  }

  /** Each row's distance to each of `classes`. */
  distances(X: Data): Matrix {
    return toMatrix(this.#judge(this.asGiven(X))[this.options.distance]);
  }

  protected override predictOptions(): readonly (keyof PredictOptions)[] {
    return ["maxDistance", "reject"];
  }

  protected override winners(
    view: View,
    { maxDistance, reject = 0 }: PredictOptions,
    chosen: Int32Array | null,
  ): Int32Array {
    const { distance } = this.options;
    const { scores, [distance]: distances } = this.#judge(view);
    const limit = Math.min(rejectLimit(this.#learned().nearest(distance), reject), maxDistance ?? Infinity);
    return range(view.rows).map((row) => {
      const winner = chosen?.[row] ?? argmax(rowOf(scores, row));
      return rowOf(distances, row)[winner] > limit ? REJECTED : winner;
    });
  }

  protected probabilities(view: View): Dense {
    return softmax(this.#judge(view).scores, this.#temperature());
  }

  protected state(): State {
    return { ...saveMemory(this.#memory), inverseTemperature: this.#temperature(), habits: this.#habits };
  }

  /** The scores make up for small classes already, since a class of one example must be able to win at once. */
  #temperature(): number {
    this.#inverseTemperature ??= fitHead(this.#learned().leftOut, NO_NOISE).inverseTemperature;
    return this.#inverseTemperature;
  }

  #learned(): OnlineRule {
    const [memory, { groupsNearCopies }] = [this.#memory, this.#habits];
    this.#rule ??= finish(learnRule(memory, this.options, finish(leavable(memory, groupsNearCopies))));
    return this.#rule;
  }

  #judge(view: View): OnlineVerdict {
    const known = this.#judged.get(view);
    if (known !== undefined) return known;
    const parts = Array.from(batches(view), ({ rows }) => finish(this.#learned().judge(rows)));
    const whole = (name: keyof OnlineVerdict): Dense => requireFinite(stack(parts.map((part) => part[name])), 0);
    const judged = { scores: whole("scores"), cosine: whole("cosine"), euclidean: whole("euclidean") };
    if (view.rows === 1) this.#judged.set(view, judged);
    return judged;
  }
}

export function loadOnlineSettings(facts: Facts): OnlineSettings {
  const options = new Saved(facts.options, "model.options");
  return {
    shrinkage: options.field("shrinkage").number(0, 1),
    distance: options.field("distance").matching(oneOf("cosine", "euclidean")),
  };
}

export const loadOnlineLDA: Loader = (state, facts) => {
  const inverseTemperature = state.field("inverseTemperature").number(Number.MIN_VALUE);
  const memory = finish(loadMemory(state, facts.featureCount));
  const [choosesShrinkage, guards, groupsNearCopies] = ["choosesShrinkage", "guards", "groupsNearCopies"].map((name) =>
    state.field("habits").field(name).matching<boolean>(flag),
  );
  const habits = { choosesShrinkage, guards, groupsNearCopies };
  return new OnlineLDAModel({ ...facts, options: loadOnlineSettings(facts) }, memory, habits, { inverseTemperature });
};
