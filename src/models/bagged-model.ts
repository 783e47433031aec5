import { type Dense, sum } from "../core/dense.js";
import type { Generation, Label } from "../core/interfaces.js";
import type { Loader } from "../core/load.js";
import { type Facts, frozen } from "../core/model.js";
import { oneOf } from "../core/options.js";
import type { State } from "../core/save.js";
import { columnRange } from "../linalg/rows.js";
import type { EvolvedModel } from "./discriminant-model.js";
import { evolvedModel } from "./discriminant-model.js";
import { average, type Fusion, fuse } from "./fusion.js";
import { judgeNearest, loadRule, type NearestRule, ruleAfter, saveRule, type Verdict } from "./nearest-rule.js";
import { projectionCovering } from "./projection.js";
import { loadProjected, type Projected, ProjectionModel } from "./projection-model.js";
import type { Revision } from "./prototype-model.js";
import type { Provenance } from "./provenance.js";
import { loadProvenance, SPACES, type Space } from "./provenance.js";

/** The options that belong to the bag, and not to its members. */
export interface Bagging {
  replicates: number;
  resample: "auto" | "classes" | "rows";
  /** The share of the classes, or of each class's rows, in a replicate. */
  replicateShare: number;
  fusion: Fusion;
}

/** A member's features are the next `components` of the ensemble's. */
interface Member {
  readonly space: Space;
  readonly shrinkage: number;
  readonly components: number;
  readonly rule: NearestRule;
  readonly provenance: Provenance;
}

interface Parts<L extends Label> extends Projected<L> {
  readonly fusion: Fusion;
  readonly members: readonly Member[];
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
    super("befe", facts, parts);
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
    { space, shrinkage, components, ...member }: Member,
    index: number,
  ): EvolvedModel<L, Omit<Options, keyof Bagging>> {
    const { replicates: _count, resample: _by, replicateShare: _share, fusion: _fusion, ...shared } = this.options;
    const { from, means } = this.#heads[index];
    const { columns, radial, basis, mix, offset } = this.#parts.projection;
    const to = from + components;
    const projection = {
      columns,
      radial,
      basis,
      mix: columnRange(mix as Dense, from, to),
      offset: offset.slice(from, to),
    };
    const facts = { ...this, options: { ...shared, space, shrinkage, components } };
    return evolvedModel("defe", facts, { ...member, projection, classes: this.classes, means });
  }

  protected judge(features: Dense): Verdict {
    const verdicts = this.#heads.map(({ from, means, rule }) =>
      judgeNearest(columnRange(features, from, from + means.columns), means, rule),
    );
    return fuse(verdicts, this.#parts.fusion);
  }

  /** @internal */
  classEffects(): Dense {
    return average(this.members.map((member) => member.classEffects()));
  }

  protected override get dimension(): number {
    return Math.max(...this.#parts.members.map(({ components }) => components));
  }

  protected revised(facts: Facts<Options>, { prototypes, sources, covering }: Revision<L>): BaggedModel<L, Options> {
    const projection = projectionCovering(this.#parts.projection, covering);
    const members = this.#parts.members.map((member) => ({ ...member, rule: ruleAfter(member.rule, sources) }));
    return new BaggedModel(facts, { ...this.#parts, ...prototypes, projection, members });
  }

  protected state(): State {
    const { projection, classes, means, counts, rejection, fusion, members } = this.#parts;
    return { projection, classes, means, counts, rejection, fusion, members: members.map(saveMember) };
  }
}

function saveMember({ rule, provenance, ...choices }: Member): State {
  return { ...choices, rule: saveRule(rule), ...provenance };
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
  const projected = loadProjected(state, facts);
  const members = state
    .field("members")
    .list()
    .map((saved) => ({
      space: saved.field("space").matching<Space>(oneOf(...SPACES)),
      shrinkage: saved.field("shrinkage").number(0, 1),
      components: saved.field("components").integer(1),
      rule: loadRule(saved.field("rule"), projected.classes.length),
      provenance: loadProvenance(saved),
    }));
  const total = sum(members.map(({ components }) => components));
  state.field("members").require(total === projected.means.columns, `${projected.means.columns} components in all`);
  state
    .field("projection")
    .field("mix")
    .require(projected.projection.mix !== null, "a matrix");
  return new BaggedModel(facts, {
    ...projected,
    fusion: state.field("fusion").matching(oneOf("vote", "average")),
    members,
  });
};
