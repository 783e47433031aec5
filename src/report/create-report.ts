import type { Comparison } from "../evaluation/compare.js";
import { buildReport, type ReportData, type ReportOptions } from "./build-report.js";
import { toHtml } from "./to-html.js";

/** The report of a comparison, as the text of one HTML file that opens offline. */
export async function createReport(data: ReportData, comparison: Comparison, options: ReportOptions): Promise<string> {
  return toHtml(await buildReport(data, comparison, options));
}
