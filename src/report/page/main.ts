import type { Findings } from "../../findings/findings.js";
import { element } from "./element.js";
import { prepareForPrinting } from "./figure.js";
import { reportSections } from "./report-sections.js";

const report: Findings = JSON.parse(document.getElementById("report")?.textContent ?? "");
const header = element(
  "header",
  {},
  element("p", { className: "brand" }, "evofeat report"),
  element("h1", {}, report.title),
  element("p", {}, report.summary),
);
document.title = `${report.title}: evofeat report`;
document.body.append(element("main", {}, header, ...reportSections(report)));
prepareForPrinting();
