import type { Label } from "../core/interfaces.js";
import type { Encoded } from "../core/labels.js";
import type { View } from "../core/view.js";
import type { Size } from "./pictures.js";

/** The data that a report is about, checked and with its labels encoded. */
export interface Subject extends Encoded {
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
