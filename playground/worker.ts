import { nameOptionsBy } from "../src/io/refusals.js";
import { nameOnPage } from "./fields.js";
import type { Reply, Request } from "./messages.js";
import { Workbench } from "./workbench.js";

nameOptionsBy(nameOnPage);

const reply = (message: Reply): void => postMessage(message);
const workbench = new Workbench((update) => reply({ update }));

addEventListener("message", async ({ data }: MessageEvent<Request>) => {
  if (data === "cancel") return workbench.cancel();
  try {
    reply({ result: await workbench[data.call](data.input as never) });
  } catch (error) {
    const { name, message } = error as Error;
    reply({ failure: { name, message } });
  }
});
