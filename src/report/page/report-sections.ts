import type { Report } from "../report.js";
import { comparisonSection } from "./comparison-section.js";
import { element } from "./element.js";
import { errorsSection } from "./errors-section.js";
import { basisSection, mapSection, searchSection, sliceSection } from "./model-sections.js";
import { section } from "./section.js";

/** A report as elements, for the report's own page and the playground. Plots are drawn once they are in a document. */
export function reportSections(report: Report): HTMLElement[] {
  const { map, classes, searches, slicings, bases, notes } = report;
  const list = element("ul", { className: "notes" }, ...notes.map((note) => element("li", {}, note)));
  return [
    comparisonSection(report),
    notes.length > 0 && section("Notes", [list], []),
    errorsSection(report),
    map !== null && mapSection(map, classes),
    searches.length > 0 && searchSection(searches),
    slicings.length > 0 && sliceSection(slicings),
    bases.length > 0 && basisSection(bases),
  ].filter((node) => node !== false);
}
