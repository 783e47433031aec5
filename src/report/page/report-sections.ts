import type { Findings } from "../../findings/findings.js";
import { columnsSection } from "./columns-section.js";
import { comparisonSection } from "./comparison-section.js";
import { element } from "./element.js";
import { errorsSection } from "./errors-section.js";
import { mapSection } from "./map-section.js";
import { basisSection, searchSection, sliceSection } from "./model-sections.js";
import { bullets, section } from "./section.js";
import { seriesSection } from "./series-section.js";

/** The package's version, which the build puts here. */
declare const VERSION: string;

/** A report as elements, for the report's own page and the playground. Plots are drawn once they are in a document. */
export function* reportSections(report: Findings): Generator<HTMLElement> {
  const { map, rankings, choices, searches, slicings, bases, notes, provenance, paragraph } = report;
  yield comparisonSection(report);
  if (notes.length > 0) yield section("Notes", [bullets(notes)], []);
  const facts = provenance.flatMap(([term, value]) => [element("dt", {}, term), element("dd", {}, value)]);
  yield section("How the scores were made", [element("dl", {}, ...facts)], []);
  yield errorsSection(report);
  if (report.series !== null) yield seriesSection(report.series, report);
  if (rankings.length > 0 || choices.length > 0) yield columnsSection(report);
  if (map !== null) yield mapSection(map, report);
  if (bases.length > 0) yield basisSection(report);
  if (searches.length > 0) yield searchSection(report);
  if (slicings.length > 0) yield sliceSection(report);
  const text = element("p", { className: "paragraph" }, `Analyses used evofeat ${VERSION}. ${paragraph}`);
  yield section("Methods paragraph", [element("p", {}, "To paste into a paper. A click selects it all."), text], []);
}
