import type { Opened, Saved } from "../load.js";
import { FORMAT_VERSION } from "../save.js";
import { toVersion2 } from "./to-version-2.js";
import { toVersion3 } from "./to-version-3.js";

/** The step from each version to the next. It changes one model's own state; the models inside have their own turn. */
const MIGRATIONS: Readonly<Record<number, (model: Opened) => Saved>> = { 1: toVersion2, 2: toVersion3 };

/** A saved model in the current format, which is the only one that loaders know. */
export function migrate(model: Opened): Opened {
  const { version } = model;
  return version === FORMAT_VERSION
    ? model
    : migrate({ ...model, version: version + 1, state: MIGRATIONS[version](model) });
}
