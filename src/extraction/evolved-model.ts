import { judgeNearest, type Verdict } from "../classifiers/nearest-rule.js";
import type { Prototypes } from "../classifiers/prototype-model.js";
import type { Dense } from "../core/dense.js";
import type { Generation, Label } from "../core/interfaces.js";
import type { Loader, Saved } from "../core/load.js";
import { type Facts, frozen } from "../core/model.js";
import { oneOf } from "../core/options.js";
import type { State } from "../core/save.js";
import { type Discriminant, loadDiscriminant, ProjectionModel } from "./projection-model.js";
import { OUTCOMES, type Provenance, type Search } from "./subspace.js";

export interface Evolved<L extends Label> extends Discriminant<L>, Provenance {}

/** The model of DEFE and of EvolutionaryPursuit, and each member of BEFE's. */
export class EvolvedModel<L extends Label = Label, Options extends object = object> extends ProjectionModel<
  L,
  Options
> {
  /** Best and mean fitness by generation. Empty where there was nothing to search. */
  readonly history: readonly Generation[];
  readonly search: Search;
  readonly #parts: Evolved<L>;

  constructor(method: string, facts: Facts<Options>, parts: Evolved<L>) {
    super(method, facts, parts);
    this.history = frozen(parts.history);
    this.search = frozen(parts.search);
    this.#parts = parts;
    Object.freeze(this);
  }

  protected judge(features: Dense): Verdict {
    return judgeNearest(features, this.#parts.means, this.#parts.rule);
  }

  protected withPrototypes(prototypes: Prototypes<L>): EvolvedModel<L, Options> {
    return new EvolvedModel(this.method, this, { ...this.#parts, ...prototypes });
  }

  protected state(): State {
    const { projection, classes, means, rule, search, history, partition } = this.#parts;
    return { projection, classes, means, rule, search, history, partition };
  }
}

export function loadProvenance(state: Saved): Provenance {
  const search = state.field("search");
  const rows = (saved: Saved, name: string): Int32Array => saved.field(name).indices(Number.POSITIVE_INFINITY);
  return {
    search: {
      outcome: search.field("outcome").matching(oneOf(...OUTCOMES)),
      dimension: search.field("dimension").integer(1),
    },
    history: state.field("history").history(),
    partition: state.field("partition").optional((saved) => ({
      fitting: rows(saved, "fitting"),
      prototype: rows(saved, "prototype"),
      validation: rows(saved, "validation"),
    })),
  };
}

export function evolvedLoader(method: string): Loader {
  return (state, facts) =>
    new EvolvedModel(method, facts, { ...loadDiscriminant(state, facts), ...loadProvenance(state) });
}
