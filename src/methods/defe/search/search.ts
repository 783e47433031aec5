import type { FitContext } from "../../../data/context.js";
import { pick } from "../../../data/labels.js";
import type { Random } from "../../../data/random.js";
import type { Directions } from "../../discriminant/discriminants.js";
import type { Problem } from "../../discriminant/features.js";
import type { Partition, Provenance, Space } from "../../discriminant/provenance.js";
import { partitionRows, type Resampling } from "./partition.js";

/** What one run of a search is given beside the problem and its own settings. */
export interface SearchRun {
  /** How a BEFE replicate draws its rows; null for all of them. */
  readonly resampling: Resampling | null;
  readonly random: Random;
  readonly context: FitContext;
}

/** What every search gives. */
export interface Found extends Directions {
  readonly space: Space;
  readonly provenance: Provenance;
  /** Where a search needed validation rows: the most that any class gave. */
  readonly validationPerClass?: number;
}

/** The provenance of axes that were kept as they are: all of a space, or its first ones. */
export function unsearched(kept: number, dimension: number): Provenance {
  return {
    search: { outcome: kept >= dimension ? "whole-space" : "first-axes", dimension },
    history: [],
    partition: null,
  };
}

/** The rows of the sample that this run may see. */
export function rowsOfRun(
  { classOf, groupOf, scatter }: Problem,
  { resampling, random }: Omit<SearchRun, "context">,
): Int32Array {
  return partitionRows({ classOf, classCount: scatter.counts.length, groupOf }, 0, resampling, random).fitting;
}

/** A partition of the sample, in the numbers of the training rows. */
export function inTrainingRows({ fitting, prototype, validation }: Partition, { rows }: Problem): Partition {
  return { fitting: pick(rows, fitting), prototype: pick(rows, prototype), validation: pick(rows, validation) };
}
