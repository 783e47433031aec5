import { prepareForPrinting } from "../src/report/page/figure.js";
import { Activity } from "./activity.js";
import { Client } from "./client.js";
import { addCompareStep } from "./compare-step.js";
import { DataStep } from "./data-step.js";
import { takeDrops } from "./drops.js";
import { KeepStep } from "./keep-step.js";

const client = new Client();
const activity = new Activity();
const keep = new KeepStep(client, activity);
const data = new DataStep(client, activity, (model) => keep.open(model));
addCompareStep(client, activity, data, (report) => keep.offer(report));
takeDrops(client, activity, data, keep);
prepareForPrinting();
// Nothing is stored, so leaving would lose the results.
addEventListener("beforeunload", (event) => {
  if (keep.hasResults || activity.busy === "compare") event.preventDefault();
});
activity.refresh();
