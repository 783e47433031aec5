import type { Generation } from "../../data/interfaces.js";
import { oneOf } from "../../data/options.js";
import type { Saved } from "../../saved/load.js";

export const SPACES = ["null-within", "range-within", "range-between", "full"] as const;
export type Space = (typeof SPACES)[number];

const OUTCOMES = ["evolved", "whole-space", "first-axes"] as const;

/** What the search came to. */
export interface Search {
  /** "evolved": the model's basis is the winner's. Otherwise it is the whole search space, or that space's first axes. */
  readonly outcome: (typeof OUTCOMES)[number];
  /** The dimension of the search space. */
  readonly dimension: number;
}

/** What each row does in a search. */
export interface Partition {
  /** The rows that give the search space and the scatter distances. */
  readonly fitting: Int32Array;
  /** The rows whose class means the validation rows are judged against. None where the means are of held-out rows. */
  readonly prototype: Int32Array;
  readonly validation: Int32Array;
}

/** How a basis came about. */
export interface Provenance {
  readonly search: Search;
  readonly history: readonly Generation[];
  /** The training rows' parts in the search, so that its fitness can be worked out again; null where it cannot. */
  readonly partition: Partition | null;
  /** The training rows whose plain leave-one-out scores gave the head. Absent where other scores did. */
  readonly calibratedOn?: Int32Array;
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
    calibratedOn: state.field("calibratedOn").ifPresent((saved) => saved.indices(Number.POSITIVE_INFINITY)),
  };
}
