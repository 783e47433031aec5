import { counted } from "../../core/errors.js";
import type { Report } from "../report.js";
import { element } from "./element.js";
import { whole } from "./format.js";
import { reportSections } from "./report-sections.js";

const report: Report = JSON.parse(document.getElementById("report")?.textContent ?? "");
const { title, rows, columns, classes, splits } = report;
const facts = `${whole(rows)} rows, ${whole(columns)} columns, ${whole(classes.length)} classes, ${counted(splits, "split")}`;
const header = element(
  "header",
  {},
  element("p", { className: "brand" }, "evofeat report"),
  element("h1", {}, title),
  element("p", {}, facts),
);
document.title = `${title}: evofeat report`;
document.body.append(element("main", {}, header, ...reportSections(report)));
