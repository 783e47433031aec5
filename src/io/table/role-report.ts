import type { ColumnRole } from "../dataset.js";
import { isNewData, type Settings } from "../read-log.js";
import { option } from "../refusals.js";
import { listed } from "./names.js";
import { BESIDE_SPECTRUM, BOOKKEEPING, describeField, type Field, type Fields, type Verdict } from "./roles.js";

export const PREVIEW_ROWS = 5;
/** How many fields at each end of a table are previewed whatever their role. */
const [LEADING, TRAILING] = [12, 2];

/** Takes the previews now, and gives a function that makes the roles as a dataset carries them. */
export function describeRoles(
  { fields, firstCells }: Fields,
  verdicts: ReadonlyMap<number, Verdict>,
  place: ColumnRole["place"],
): () => ColumnRole[] {
  const previews = new Map<number, string[]>();
  for (const at of fields.keys()) {
    if (verdicts.has(at) || at < LEADING || at >= fields.length - TRAILING)
      previews.set(at, firstCells(at).slice(0, PREVIEW_ROWS));
  }
  return () =>
    fields.map(({ name, categories }, at) => {
      const verdict = verdicts.get(at);
      const reason = verdict?.reason ?? (categories ? "each of its values becomes a column" : "it holds numbers");
      const described = { name, position: at + 1, place, role: verdict?.role ?? "measurement", reason };
      const preview = previews.get(at);
      if (preview === undefined) return described;
      return { ...described, ...(verdict?.suggested && { suggested: verdict.suggested }), preview };
    });
}

/** A note for each decision that the reader took by itself, one for all the columns that share a reason. */
export function noteRoles(fields: readonly Field[], verdicts: ReadonlyMap<number, Verdict>, settings: Settings): void {
  const byReason = new Map<string, number[]>();
  for (const [at, { role, reason, given }] of verdicts) {
    if (given || role === "label") continue;
    if (role === "id") settings.log.note(`${describeField(fields, at)} names the rows.`);
    // Of rows for a model, only its columns are read in any case.
    else if (!isNewData(settings)) byReason.set(reason, [...(byReason.get(reason) ?? []), at]);
  }
  for (const [reason, group] of byReason) {
    const [first] = group;
    const subject =
      group.length === 1
        ? `${describeField(fields, first)} is left out, as ${reason}.`
        : `The columns ${listed(group.map((at) => fields[at].name || at + 1))} are left out, as ${reason.replace(/^it /, "each ")}.`;
    if (!["it counts the rows", BESIDE_SPECTRUM, BOOKKEEPING].includes(reason)) settings.log.note(subject);
    else {
      const advice = `If it is a measurement ${reason === BESIDE_SPECTRUM ? "that new rows will have too" : "after all"}, name it with ${option("keep")}.`;
      settings.log.note(`${subject} ${advice}`, "keep", fields[first].name || String(first + 1));
    }
  }
}
