import type { Label } from "../core/interfaces.js";
import { type Encoded, pick } from "../core/labels.js";
import type { View } from "../core/view.js";
import type { Size } from "./pictures.js";

type Classes = Pick<Encoded, "classes" | "classOf">;

/** The data that a report is about, checked and with its labels encoded. */
export interface Subject extends Classes {
  readonly view: View;
  readonly imageSize: Size | null;
  rowName(row: number): string;
  columnName(column: number): string;
}

/** Users' text without the characters that XML forbids, which would make a saved plot unreadable. */
export function readable(text: Label): string {
  return String(text).replace(/[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]/gu, " ");
}

/** Enough digits for a plot. */
export function rounded(value: number): number {
  return Number(value.toPrecision(5));
}

/** Names in the order that people expect, with "s2" before "s10". */
export function inReadingOrder({ classes, classOf }: Classes): Classes {
  if (typeof classes[0] !== "string") return { classes, classOf };
  const sorted = (classes as string[]).toSorted(new Intl.Collator("en", { numeric: true }).compare);
  const placeOf = new Map<Label, number>(sorted.map((label, place) => [label, place]));
  return {
    classes: sorted,
    classOf: pick(
      classes.map((label) => placeOf.get(label) as number),
      classOf,
    ),
  };
}
