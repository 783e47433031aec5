import { percent } from "../../evaluation/score-words.js";
import { quantity, whole } from "../format.js";
import type { MethodReport, Report } from "../report.js";
import { element, picker, table } from "./element.js";
import { figure, wide } from "./figure.js";
import { confusedPairPlot, confusionPlot } from "./plots/confusion.js";
import { CURVES, classCurvePlot } from "./plots/curves.js";
import { mistakePlot } from "./plots/pictures.js";
import { regressionErrors } from "./regression-errors.js";
import { classPicker, listing, longList, section } from "./section.js";

const MOST_CLASSES_AT_A_GLANCE = 12;

/** Where one method goes wrong, with a list to choose the method from. */
export function errorsSection(report: Report): HTMLElement {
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
function whatIsCounted({ tested: { rows, answers } }: Report): string {
  return answers === rows
    ? `Each of the ${quantity(rows, "held-out row")} was tested once.`
    : `Rows were tested several times, so counts are of ${whole(answers)} tests of ${quantity(rows, "row")}.`;
}

function ratesTable({ name, rates }: MethodReport, report: Report): HTMLElement {
  const repeated = report.tested.answers > report.tested.rows;
  const rate = (share: number | null): string => (share === null ? "–" : percent(share));
  const rows = rates.map(({ actual, answers, found, sensitivity, specificity, precision }) => [
    report.classes[actual],
    `${whole(found)}\u00a0of\u00a0${whole(answers)}${repeated ? " tests" : ""}`,
    ...[sensitivity, specificity, precision].map(rate),
  ]);
  const title = `Rates of ${name} for ${quantity(rates.length, "class", "classes")}`;
  const caption =
    `${whatIsCounted(report)} Sensitivity is the share of a class that was found, specificity the share of the other ` +
    "rows that were not taken for it, and precision the share of its predictions that were right." +
    (rates.some(({ precision }) => precision === null) ? " A class that was never predicted has no precision." : "");
  return listing(title, ["Class", "Found", "Sensitivity", "Specificity", "Precision"], rows, caption);
}

function confusions({ name, confusion }: MethodReport, report: Report): HTMLElement[] {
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
function curves({ name, curves }: MethodReport, report: Report): HTMLElement[] {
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

function mistakes({ name, mistakes }: MethodReport, report: Report): HTMLElement[] {
  if (mistakes === null) return [];
  const { total, shown } = mistakes;
  if (total === 0) return [wide(element("p", {}, `${name} misclassified no image.`))];
  const some = shown.length < total ? `The ${shown.length} surest of ${whole(total)}. ` : "";
  const { node } = figure(
    report,
    `Images that ${name} misclassified`,
    `${some}Under each are its class, the prediction and its name.`,
    (width) => mistakePlot(shown, report.classes, width),
  );
  return [wide(node)];
}
