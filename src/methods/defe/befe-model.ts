import type { Matrix } from "ml-matrix";
import { inAllColumns } from "../../columns/column-map.js";
import { type Dense, joinColumns, sum, toMatrix } from "../../data/dense.js";
import type { Facts } from "../../data/facts.js";
import type { Generation, Label } from "../../data/interfaces.js";
import { oneOf } from "../../data/options.js";
import { judgeNearest, loadRule, type NearestRule, ruleAfter, type Verdict } from "../../heads/nearest.js";
import { average, columnRange, scaleEachRow } from "../../linalg/rows.js";
import { frozen, type Loader } from "../../models/base-model.js";
import { linearWeights, loadProjection, type Projection, projectionCovering } from "../../models/projection.js";
import { ProjectionModel } from "../../models/projection-model.js";
import { loadPrototypes, type Prototypes, type Revision } from "../../models/prototype-model.js";
import type { State } from "../../saved/save.js";
import { type EvolvedModel, evolvedModel } from "../discriminant/model.js";
import { loadProvenance, type Provenance, SPACES, type Space } from "../discriminant/provenance.js";
import { type Fusion, fuse } from "./fusion.js";

/** What BEFE takes beside the options of DEFE. */
export interface Bagging {
  /** How many to fit, up to 1,000. Default 9. */
  replicates: number;
  /**
   * What a replicate draws. The default, "auto", is "classes" under the paper's search from four classes on, and
   * otherwise "rows".
   */
  resample: "auto" | "classes" | "rows";
  /** The share of the classes, or of each class's rows, in a replicate. Default 0.75. */
  replicateShare: number;
  /**
   * "average", the default, takes the mean probabilities. Under "vote", the paper's, they are shares of the votes, and
   * ties go to the smaller summed distance.
   */
  fusion: Fusion;
}

/** A member's features are the next `components` of the ensemble's. */
export interface Replicate {
  readonly scaling: string;
  readonly space: Space;
  readonly shrinkage: number;
  readonly components: number;
  readonly rule: NearestRule;
  readonly rejection?: Float64Array;
  readonly provenance: Provenance;
}

interface Parts<L extends Label> extends Prototypes<L> {
  /** One for each scaling that some members chose. The members come in the same order. */
  readonly projections: readonly Projection[];
  /** Where they chose among several: the factors of the scaling that `basis()` applies to. */
  readonly basisFactor?: Float64Array;
  readonly fusion: Fusion;
  readonly members: readonly Replicate[];
}

/** The model of BEFE. */
export class BaggedModel<L extends Label, Options extends Bagging> extends ProjectionModel<L, Options> {
  /** One DEFE model a replicate. `transform` joins their features, in this order. */
  readonly members: readonly EvolvedModel<L, Omit<Options, keyof Bagging>>[];
  /** The mean of the members' histories. One that stopped early stays at its last generation. */
  readonly history: readonly Generation[];
  readonly #parts: Parts<L>;
  readonly #heads: readonly { from: number; means: Dense; rule: NearestRule }[];

  constructor(facts: Facts<Options>, parts: Parts<L>) {
    super("befe", facts, parts, parts.projections);
    this.#parts = parts;
    let to = 0;
    this.#heads = parts.members.map(({ components, rule }) => {
      to += components;
      return { from: to - components, means: columnRange(parts.means, to - components, to), rule };
    });
    this.members = Object.freeze(parts.members.map((member, index) => this.#memberModel(member, index)));
    this.history = frozen(
      meanHistory(parts.members.map(({ provenance }) => provenance.history).filter(({ length }) => length > 0)),
    );
    Object.freeze(this);
  }

  #memberModel(
    { scaling, space, shrinkage, components, ...member }: Replicate,
    index: number,
  ): EvolvedModel<L, Omit<Options, keyof Bagging>> {
    const { replicates: _count, resample: _by, replicateShare: _share, fusion: _fusion, ...shared } = this.options;
    const { from, means } = this.#heads[index];
    const { projections, classes, counts, priors } = this.#parts;
    const projection = featureRange(projections, from, components) as Projection;
    const facts = { ...this, options: { ...shared, scaling, space, shrinkage, components } };
    return evolvedModel("defe", facts, { ...member, projection, classes, counts, priors, means });
  }

  basis(): Matrix {
    const { projections, basisFactor } = this.#parts;
    const parts = projections.map((projection) => {
      const { columns } = projection;
      const ratio = (row: number): number =>
        basisFactor ? basisFactor[row] && columns.scaling.factor[row] / basisFactor[row] : 1;
      return inAllColumns(scaleEachRow(linearWeights(projection), ratio), columns, this.featureCount);
    });
    return toMatrix(joinColumns(parts));
  }

  protected judge(features: Dense): Verdict {
    const verdicts = this.#heads.map(({ from, means, rule }) =>
      judgeNearest(columnRange(features, from, from + means.columns), means, rule),
    );
    return fuse(verdicts, this.#parts.fusion);
  }

  /** @internal */
  answerEffects(): Dense {
    return average(this.members.map((member) => member.answerEffects()));
  }

  protected override get dimension(): number {
    return Math.max(...this.#parts.members.map(({ components }) => components));
  }

  protected revised(facts: Facts<Options>, { prototypes, sources, covering }: Revision<L>): BaggedModel<L, Options> {
    const projections = this.#parts.projections.map((projection) => projectionCovering(projection, covering));
    const members = this.#parts.members.map((member) => ({ ...member, rule: ruleAfter(member.rule, sources) }));
    return new BaggedModel(facts, { ...this.#parts, ...prototypes, projections, members });
  }

  protected state(): State {
    const { projections, basisFactor, classes, means, counts, priors, rejection, fusion, members } = this.#parts;
    const [projection, ...further] = projections;
    const scalings = { projection, further: further.length > 0 ? further : undefined, basisFactor };
    return { ...scalings, classes, means, counts, priors, rejection, fusion, members: members.map(saveMember) };
  }
}

/** The projection onto `count` of the joined features, starting at `from`. Null unless one projection has them all. */
function featureRange([first, ...rest]: readonly Projection[], from: number, count: number): Projection | null {
  if (first === undefined || first.mix === null) return null;
  const { mix, offset } = first;
  if (from >= offset.length) return featureRange(rest, from - offset.length, count);
  if (from + count > offset.length) return null;
  return { ...first, mix: columnRange(mix, from, from + count), offset: offset.slice(from, from + count) };
}

function saveMember({ scaling, space, shrinkage, components, rule, rejection, provenance }: Replicate): State {
  return { scaling, space, shrinkage, components, rejection, rule, ...provenance };
}

function meanHistory(histories: readonly (readonly Generation[])[]): Generation[] {
  return Array.from({ length: Math.max(0, ...histories.map(({ length }) => length)) }, (_, generation) => {
    const each = histories.map((history) => history[Math.min(generation, history.length - 1)]);
    return {
      best: sum(each.map(({ best }) => best)) / each.length,
      mean: sum(each.map(({ mean }) => mean)) / each.length,
    };
  });
}

export const loadBEFE: Loader = (state, facts) => {
  const saved = [state.field("projection"), ...(state.field("further").ifPresent((further) => further.list()) ?? [])];
  const projections = saved.map((projection) => loadProjection(projection, facts.featureCount));
  const prototypes = loadPrototypes(state, sum(projections.map(({ offset }) => offset.length)));
  const members = state
    .field("members")
    .list()
    .map((member) => ({
      scaling: member.field("scaling").string(),
      space: member.field("space").matching<Space>(oneOf(...SPACES)),
      shrinkage: member.field("shrinkage").number(0, 1),
      components: member.field("components").integer(1),
      rule: loadRule(member.field("rule"), prototypes.classes.length),
      rejection: member.field("rejection").ifPresent((rejection) => rejection.floats()),
      provenance: loadProvenance(member),
    }));
  let total = 0;
  for (const { components } of members) {
    state
      .field("members")
      .require(featureRange(projections, total, components) !== null, "within one projection's mix each");
    total += components;
  }
  state.field("members").require(total === prototypes.means.columns, `${prototypes.means.columns} components in all`);
  return new BaggedModel(facts, {
    ...prototypes,
    projections,
    basisFactor: state.field("basisFactor").ifPresent((factor) => factor.floats(projections[0].columns.kept.length)),
    fusion: state.field("fusion").matching(oneOf("vote", "average")),
    members,
  });
};
