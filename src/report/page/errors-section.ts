import type { MethodReport, Report } from "../report.js";
import { element, picker } from "./element.js";
import { figure } from "./figure.js";
import { whole } from "./format.js";
import { confusedPairPlot, confusionPlot } from "./plots/confusion.js";
import { classCurvePlot } from "./plots/curves.js";
import { picturePlot } from "./plots/pictures.js";
import { classPicker, section } from "./section.js";

const MOST_CLASSES_AT_A_GLANCE = 12;

/** Where one method goes wrong, with a list to choose the method from. */
export function errorsSection({ methods, classes }: Report): HTMLElement {
  const show = (index: number): void => node.lastElementChild?.replaceChildren(...figuresOf(methods[index], classes));
  const names = methods.map(({ name }) => name);
  const node = section("Where the errors fall", names.length > 1 ? [picker("Method", names, show)] : [], []);
  show(0);
  return node;
}

function figuresOf({ name, confusion, curves, mistakes }: MethodReport, classes: readonly string[]): HTMLElement[] {
  const matrix = figure(
    `Confusion matrix of ${name}`,
    "Held-out rows of all splits. Blue is right and red is wrong, darker for a larger share of the actual class. Hover for names and counts.",
    (width) => confusionPlot(confusion, classes, width),
  );
  let highlighted: number | null = null;
  const byClass = figure(
    `Precision and recall of ${name}`,
    "Each class against the rest. Average precision is in brackets.",
    (width) => classCurvePlot(curves, classes, highlighted, width),
  );
  if (classes.length > 2) {
    byClass.node.firstElementChild?.after(
      classPicker(classes, (choice) => {
        highlighted = choice;
        byClass.redraw();
      }),
    );
  }
  const nodes = [matrix.node, byClass.node];

  if (classes.length > MOST_CLASSES_AT_A_GLANCE && confusion.some(({ actual, predicted }) => actual !== predicted)) {
    const caption = "Actual class → predicted class, and how often.";
    nodes.push(figure("Commonest confusions", caption, (width) => confusedPairPlot(confusion, classes, width)).node);
  }
  if (mistakes?.total === 0) nodes.push(element("p", {}, `${name} misclassified no image.`));
  else if (mistakes !== null) {
    const tiles = mistakes.shown.map(({ name, actual, predicted, picture }) => ({
      picture,
      lines: [classes[actual], `→ ${classes[predicted]}`, name],
    }));
    const some = tiles.length < mistakes.total ? `The ${tiles.length} surest of ${whole(mistakes.total)}. ` : "";
    const caption = `${some}Under each are its class, the prediction and its name.`;
    const { node } = figure(`Images that ${name} misclassified`, caption, (width) => picturePlot(tiles, width));
    if (nodes.length === 2) node.className = "wide";
    nodes.push(node);
  }
  return nodes;
}
