import type { Matrix } from "ml-matrix";
import type { Dense } from "../../data/dense.js";
import type { Facts } from "../../data/facts.js";
import type { Generation, Label } from "../../data/interfaces.js";
import { finish } from "../../data/steps.js";
import { classSlopes, judgeNearest, loadRule, type NearestRule, ruleAfter, type Verdict } from "../../heads/nearest.js";
import { coordinates } from "../../linalg/rows.js";
import { frozen, type Loader } from "../../models/base-model.js";
import {
  type AnswerPart,
  basisMatrix,
  loadProjection,
  type Projection,
  projectionCovering,
} from "../../models/projection.js";
import { ProjectionModel } from "../../models/projection-model.js";
import { loadPrototypes, type Prototypes, type Revision } from "../../models/prototype-model.js";
import type { Saved } from "../../saved/load.js";
import type { State } from "../../saved/save.js";
import { loadProvenance, type Provenance, type Search } from "./provenance.js";

export interface Discriminant<L extends Label> extends Prototypes<L> {
  readonly projection: Projection;
  readonly rule: NearestRule;
  /** How a search found the features. Absent where none was run. */
  readonly provenance?: Provenance;
}

/** Linear features, and the class of the nearest prototype among them. */
export class DiscriminantModel<L extends Label = Label, Options extends object = object> extends ProjectionModel<
  L,
  Options
> {
  readonly #parts: Discriminant<L>;

  constructor(method: string, facts: Facts<Options>, parts: Discriminant<L>) {
    super(method, facts, parts, [parts.projection]);
    this.#parts = parts;
    const { provenance } = parts;
    if (provenance) Object.assign(this, { history: frozen(provenance.history), search: frozen(provenance.search) });
    Object.freeze(this);
  }

  basis(): Matrix {
    return basisMatrix(this.#parts.projection, this.featureCount);
  }

  protected judge(features: Dense): Verdict {
    return judgeNearest(features, this.#parts.means, this.#parts.rule);
  }

  /** @internal */
  get answerParts(): AnswerPart[] {
    return [{ projection: this.#parts.projection, slopes: classSlopes(this.#parts.means, this.#parts.rule) }];
  }

  /** @internal */
  answerEffects(): Dense {
    return finish(coordinates(this.featureEffects(), classSlopes(this.#parts.means, this.#parts.rule)));
  }

  protected revised(
    facts: Facts<Options>,
    { prototypes, sources, covering }: Revision<L>,
  ): DiscriminantModel<L, Options> {
    const projection = projectionCovering(this.#parts.projection, covering);
    const rule = ruleAfter(this.#parts.rule, sources);
    return new DiscriminantModel(this.method, facts, { ...this.#parts, ...prototypes, projection, rule });
  }

  protected state(): State {
    const { projection, classes, means, counts, priors, rejection, rule, provenance } = this.#parts;
    return { projection, classes, means, counts, priors, rejection, rule, ...provenance };
  }
}

/** A discriminant model with provenance: that of DEFE and of EvolutionaryPursuit, and each member of BEFE's. */
export interface EvolvedModel<L extends Label = Label, Options extends object = object>
  extends DiscriminantModel<L, Options> {
  /** Best and mean fitness by generation. Empty where there was nothing to search. */
  readonly history: readonly Generation[];
  /**
   * Whether the features were "evolved", or are the "first-axes" or the "whole-space", and the dimension of that space.
   */
  readonly search: Search;
}

export function evolvedModel<L extends Label, Options extends object>(
  method: string,
  facts: Facts<Options>,
  parts: Discriminant<L> & { readonly provenance: Provenance },
): EvolvedModel<L, Options> {
  return new DiscriminantModel(method, facts, parts) as EvolvedModel<L, Options>;
}

export function loadDiscriminant(state: Saved, facts: Facts): Discriminant<Label> {
  const projection = loadProjection(state.field("projection"), facts.featureCount);
  const prototypes = loadPrototypes(state, projection.offset.length);
  return { ...prototypes, projection, rule: loadRule(state.field("rule"), prototypes.classes.length) };
}

export function discriminantLoader(method: string): Loader {
  return (state, facts) => new DiscriminantModel(method, facts, loadDiscriminant(state, facts));
}

export function evolvedLoader(method: string): Loader {
  return (state, facts) =>
    evolvedModel(method, facts, { ...loadDiscriminant(state, facts), provenance: loadProvenance(state) });
}
