// Findings as the terminal shows them.
import type { Findings, Rates } from "../findings/findings.js";
import type { Cells } from "../findings/tables.js";
import { errorCells, rankingCells, rateCells, scoreCaption, scoreCells } from "../findings/tables.js";
import { formatTable } from "./output.js";

const COLUMNS_SHOWN = 10;
const MOST_CLASSES_SHOWN = 12;
const WORST_CLASSES_SHOWN = 5;

/** The methods, best first; how they were scored; and the best one's classes and, with `showsColumns`, its columns. */
export function findingsText(findings: Findings, showsColumns: boolean): string {
  const {
    methods,
    headline,
    remarks,
    leaks,
    choices,
    tested,
    splits,
    target,
    classes,
    rankings: [ranking],
  } = findings;
  const [best] = methods;
  const times = ["A split", ...methods.map(({ seconds }) => `${(seconds / splits).toFixed(2)} s`)];
  const repeated = tested.answers > tested.rows ? ", counting a row each time that it was tested" : "";
  const paragraphs = [
    tableLines(scoreCells(findings).map((row, at) => [...row, times[at]])),
    [
      headline.result,
      headline.meaning,
      ...remarks,
      ...scoreCaption(findings),
      leaks.length > 0
        ? `These scores may be too ${target ? "good" : "high"}: see the warnings on leaks, given before the fits.`
        : "",
    ],
    choices,
    best.errors
      ? [`${best.name}, over all held-out rows${repeated}:`, ...tableLines(errorCells(best.errors))]
      : [`${best.name}, by class${repeated}:`, ...rateLines(best.rates, rateCells(best.rates, classes))],
    ranking && showsColumns
      ? [
          ranking.introduction,
          ...tableLines(rankingCells({ columns: ranking.columns.slice(0, COLUMNS_SHOWN), stability: null })),
          ranking.caption,
        ]
      : [],
  ];
  return paragraphs
    .map((lines) => lines.filter(Boolean).map(printable).join("\n"))
    .filter(Boolean)
    .join("\n\n");
}

/** The table of some `rates`. Of many classes, it shows those that are found least often. */
export function rateLines(rates: readonly Rates[], [header, ...rows]: Cells): string[] {
  if (rates.length <= MOST_CLASSES_SHOWN) return tableLines([header, ...rows]);
  if (rates.every(({ sensitivity }) => sensitivity === 1))
    return [`Every row of all ${rates.length} classes is right.`];
  const worst = [...rates.keys()].sort(
    (a, b) => rates[a].sensitivity - rates[b].sensitivity || rates[a].f1 - rates[b].f1,
  );
  return [
    ...tableLines([header, ...worst.slice(0, WORST_CLASSES_SHOWN).map((at) => rows[at])]),
    `These are the ${WORST_CLASSES_SHOWN} least often found of ${rates.length} classes.`,
  ];
}

function tableLines(cells: Cells): string[] {
  return formatTable(cells.map((row) => row.map(printable))).split("\n");
}

/** A file's text must not steer the terminal. */
function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}
