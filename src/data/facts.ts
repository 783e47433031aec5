import type { Json } from "./interfaces.js";
import type { Shape } from "./shape.js";

/** What every model records of its fit. */
export interface Facts<Options extends object = object> {
  readonly options: Options;
  readonly featureCount: number;
  /** Absent for plain rows. */
  readonly shape?: Shape;
  readonly featureNames: readonly string[] | null;
  readonly metadata: Json;
  readonly warnings: readonly string[];
}
