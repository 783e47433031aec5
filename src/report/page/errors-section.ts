import type { Findings, MethodFindings, Mistake } from "../../findings/findings.js";
import { MOST_MISTAKES, quantity, whole } from "../../findings/format.js";
import { rateCells } from "../../findings/tables.js";
import { element, picker, table } from "./element.js";
import { figure, wide } from "./figure.js";
import { confusedPairPlot, confusionPlot } from "./plots/confusion.js";
import { CURVES, classCurvePlot } from "./plots/curves.js";
import { picturePlot, type Tile } from "./plots/pictures.js";
import { regressionErrors } from "./regression-errors.js";
import { classPicker, listing, longList, section } from "./section.js";

const MOST_CLASSES_AT_A_GLANCE = 12;

/** Where one method goes wrong, with a list to choose the method from. */
export function errorsSection(report: Findings): HTMLElement {
  const { methods } = report;
  const show = (index: number): void => {
    const method = methods[index];
    const parts = method.errors
      ? regressionErrors(method.name, method.errors, report)
      : [ratesTable(method, report), ...confusions(method, report), ...curves(method, report)];
    node.lastElementChild?.replaceChildren(...parts, ...mistakes(method, report));
  };
  const names = methods.map(({ name }) => name);
  const node = section("Where the errors fall", names.length > 1 ? [picker("Method", names, show)] : [], []);
  show(0);
  return node;
}

/** Says that counts are of answers where those outnumber the rows. */
function whatIsCounted({ tested: { rows, answers } }: Findings): string {
  return answers === rows
    ? `Each of the ${quantity(rows, "held-out row")} was tested once.`
    : `Rows were tested several times, so counts are of ${whole(answers)} tests of ${quantity(rows, "row")}.`;
}

function ratesTable({ name, rates }: MethodFindings, report: Findings): HTMLElement {
  const [header, ...rows] = rateCells(rates, report.classes);
  const title = `Rates of ${name} for ${quantity(rates.length, "class", "classes")}`;
  const caption =
    `${whatIsCounted(report)} Sensitivity is the share of a class that was found, specificity the share of the other ` +
    "rows that were not taken for it, and precision the share of its predictions that were right." +
    (rates.some(({ precision }) => precision === null) ? " A class that was never predicted has no precision." : "");
  return listing(title, header, rows, caption);
}

function confusions({ name, confusion }: MethodFindings, report: Findings): HTMLElement[] {
  const { classes } = report;
  const matrix = figure(
    report,
    `Confusion matrix of ${name}`,
    `${whatIsCounted(report)} Blue is right and red is wrong, stronger for a larger share of the actual class.`,
    (width) => confusionPlot(confusion, classes, width),
  );
  const wrong = confusion.filter(({ actual, predicted }) => actual !== predicted).sort((a, b) => b.count - a.count);
  if (wrong.length === 0) return [matrix.node];
  const rows = wrong.map(({ actual, predicted, count }) => [classes[actual], classes[predicted], whole(count)]);
  const all = (): Node => table("Every confusion", ["Actual", "Predicted", "Count"], rows);
  if (classes.length > 2) matrix.node.append(longList(`Every confusion, as a table of ${whole(rows.length)}`, all));
  if (classes.length <= MOST_CLASSES_AT_A_GLANCE) return [matrix.node];
  const pairs = figure(
    report,
    `Commonest confusions of ${name}`,
    `Actual class → predicted class, and how often. ${whatIsCounted(report)}`,
    (width) => confusedPairPlot(wrong, classes, width),
  );
  return [matrix.node, wide(pairs.node)];
}

/** With two classes there is one curve a method, which the comparison has already shown. */
function curves({ name, curves }: MethodFindings, report: Findings): HTMLElement[] {
  if (curves.length < 2) return [];
  let highlighted: number | null = null;
  const figures = CURVES.map((kind) =>
    figure(report, `${kind.title} of ${name}`, `Each class against the rest. ${kind.caption}`, (width) =>
      classCurvePlot(curves, report.classes, kind, highlighted, width),
    ),
  );
  const highlight = classPicker(report.classes, (choice) => {
    highlighted = choice;
    for (const { redraw } of figures) redraw();
  });
  return [wide(highlight), ...figures.map(({ node }) => node)];
}

function mistakes({ name, mistakes }: MethodFindings, report: Findings): HTMLElement[] {
  if (mistakes === null) return [];
  const { total, shown } = mistakes;
  if (total === 0) return [wide(element("p", {}, `${name} misclassified no image.`))];
  const { classes, pictures, examples } = report;
  const pairs = [...new Map(shown.map((own) => [`${classes[own.actual]} → ${classes[own.predicted]}`, own]))].sort(
    ([a], [b]) => a.localeCompare(b, "en", { numeric: true }),
  );
  let chosen = shown.slice(0, Math.min(total, MOST_MISTAKES));
  const surest = chosen;
  const tilesOf = ({ actual, predicted, picture }: Mistake): Tile[] => {
    const [own, other] = [pictures[picture], pictures[examples[predicted] ?? picture]];
    return [
      { picture: own, lines: [classes[actual], own.name] },
      { picture: other, lines: [`→ ${classes[predicted]}`, other.name] },
    ];
  };
  const { node, redraw } = figure(
    report,
    `Images that ${name} misclassified`,
    `It got ${quantity(total, "image")} wrong. Each is shown with its class and its name, and beside it a training image of the class that it was taken for.`,
    (width) => picturePlot(chosen.flatMap(tilesOf), width, undefined, 2),
  );
  const choice = picker(
    "Confusion",
    [`The ${whole(surest.length)} surest`, ...pairs.map(([text]) => text)],
    (index) => {
      const pair = pairs[index - 1]?.[1];
      chosen = pair
        ? shown.filter(({ actual, predicted }) => actual === pair.actual && predicted === pair.predicted)
        : surest;
      redraw();
    },
  );
  return [wide(choice), wide(node)];
}
