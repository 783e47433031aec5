import { prepareForPrinting } from "../src/report/page/figure.js";
import { Activity } from "./activity.js";
import { Client } from "./client.js";
import { addCompareStep } from "./compare-step.js";
import { DataStep } from "./data-step.js";
import { takeDrops } from "./drops.js";
import { KeepStep } from "./keep-step.js";

const client = new Client();
const activity = new Activity();
const data = new DataStep(client, activity);
const keep = new KeepStep(client, activity);
addCompareStep(client, activity, data, (report) => keep.offer(report));
takeDrops(client, activity, data, keep);
prepareForPrinting();
activity.refresh();
