import type { Dataset } from "../dataset.js";
import type { Settings } from "../read-log.js";
import { badFile } from "../refusals.js";
import { type Line, linesOf, type Source } from "../source.js";
import { isNumber, tidy } from "../table/cells.js";
import type { Verdict } from "../table/roles.js";
import { filledWidth, isFilled, splitRecord } from "./records.js";

/** What a program's own kind of delimited text says of itself. What it leaves undefined is found as for any table. */
export interface Variant {
  readonly format: Dataset["format"];
  readonly separator?: string;
  readonly header?: readonly string[];
  /** With `header`, the line on which the data starts. */
  readonly start?: number;
  /** Whether each line is a feature. */
  readonly transpose?: boolean;
  /** How many columns at the left describe the features. */
  readonly annotationColumns?: number;
  /** How many lines below the header describe the samples. */
  readonly annotationLines?: number;
  /** How many features and samples the file says that it has. */
  readonly promised?: readonly [features: number, samples: number];
  /** For each column: its role, and whether its values are categories. */
  readonly columns?: readonly { readonly declared?: Verdict; readonly isNominal: boolean }[];
}

/** Three lines of header, and room for blank ones among them. */
const HEAD_LINES = 6;
const FEATURE_COUNTS = /^"?Geneid"?([\t,;])"?Chr"?\1"?Start"?\1"?End"?\1"?Strand"?\1"?Length"?\1/;
const ORANGE_TYPE = /^(c|continuous|d|discrete|s|string|text|t|time)$/;
const ORANGE_FLAG = /^(c|class|m|meta|i|ignore|w|weight|\S+=\S*)?$/;
const ORANGE_PREFIX = /^([cmiw][CDST]?|[CDST][cmiw]?)#(.+)$/;

/** Knows GCT, featureCounts and Orange tables by their first lines. */
export function findVariant(source: Source, settings: Settings): Variant {
  const lines: Line[] = [];
  for (const line of linesOf(source, settings.encoding)) if (lines.push(line) === HEAD_LINES) break;
  if (/^#1\.[23][\s,;]*$/.test(lines[0]?.text ?? "") && /^\d+[\s,;]+\d+[\s\d,;]*$/.test(lines[1]?.text ?? ""))
    return gct(lines);
  const counts = lines
    .slice(0, 3)
    .map(({ text }) => FEATURE_COUNTS.exec(text))
    .find(Boolean);
  if (counts) return { format: "csv", separator: counts[1], transpose: true, annotationColumns: 6 };
  if (settings.header === false || settings.transpose) return { format: "csv" };
  // Orange's third line is blank where no column has a flag.
  return orange(lines.filter(isFilled).slice(0, 3)) ?? orange(lines.slice(0, 3)) ?? { format: "csv" };
}

function gct([version, sizes, names]: readonly Line[]): Variant {
  if (names === undefined) throw badFile("The GCT file ends before its header. Check that it was saved whole.");
  const [features, samples, columns = 0, lines = 0] = (sizes.text.match(/\d+/g) ?? []).map(Number);
  const separator = ["\t", ";", ","].find((mark) => names.text.includes(mark)) ?? " ";
  const header = splitRecord(names, separator).map(tidy);
  const isOld = version.text.startsWith("#1.2");
  return {
    format: "gct",
    separator,
    header: header.slice(0, filledWidth(header)),
    start: names.number + 1,
    transpose: true,
    annotationColumns: isOld ? 2 : 1 + columns,
    annotationLines: isOld ? 0 : lines,
    promised: [features, samples],
  };
}

/** Orange gives the columns' types and roles in two lines below the names, or in prefixes such as `cD#kind`. */
function orange(lines: readonly Line[]): Variant | undefined {
  const separator = lines[0]?.text.includes("\t") ? "\t" : ",";
  const mayBe = /(^|[\t,])(c[CD]|[CD]c|m[CDST]|[CDST]m)#/.test(lines[0]?.text ?? "");
  if (!mayBe && !(lines.length === 3 && /^\D*$/.test(lines[2].text.replace(/=\S*/g, "")))) return undefined;
  const [names, types = [], flags = []] = lines.map(({ text }) =>
    text.split(separator).map((cell) => tidy(cell).replace(/^"(.*)"$/, "$1")),
  );
  const header = names.slice(0, filledWidth(names));
  if (mayBe) {
    const parts = header.map((name) => ORANGE_PREFIX.exec(name) ?? ["", "", name]);
    const columns = parts.map(([, prefix]) =>
      orangeColumn(prefix.replace(/[a-z]/, "").toLowerCase(), [prefix.replace(/[A-Z]/, "")]),
    );
    return { format: "orange", separator, header: parts.map((part) => part[2]), start: lines[0].number + 1, columns };
  }
  // A nominal column may list its values in place of its type.
  const areTypes =
    types.some((type) => ORANGE_TYPE.test(type)) && types.every((type) => ORANGE_TYPE.test(type) || /^$|\s/.test(type));
  const words = flags.map((cell) => cell.split(/\s+/));
  if (!areTypes || types.some(isNumber) || !words.flat().every((word) => ORANGE_FLAG.test(word))) return undefined;
  const columns = header.map((_, at) =>
    orangeColumn(/\s/.test(types[at] ?? "") ? "d" : (types[at] ?? ""), words[at] ?? []),
  );
  return { format: "orange", separator, header, start: lines[2].number + 1, columns };
}

function orangeColumn(type: string, flags: readonly string[]): NonNullable<Variant["columns"]>[number] {
  const has = (word: string): boolean => flags.includes(word) || flags.includes(word[0]);
  const marked = (role: Verdict["role"], as: string): Verdict => ({ role, reason: `the file marks it as ${as}` });
  const isNominal = type.startsWith("d");
  if (has("class")) return { declared: marked("label", "the class"), isNominal };
  if (has("ignore")) return { declared: marked("left-out", "ignored"), isNominal: false };
  if (has("weight")) return { declared: marked("left-out", "weights, which are not used"), isNominal: false };
  if (has("meta") || /^(s|text)/.test(type))
    return { declared: marked("annotation", "text or meta"), isNominal: false };
  return { isNominal };
}
