import type { Command } from "commander";
import { searchGallery } from "../explain/retrieve.js";
import type { Cell } from "../findings/answers.js";
import type { Dataset } from "../io/dataset.js";
import { knownLabels } from "../io/model-input.js";
import { badOption } from "../io/refusals.js";
import { DATA_HELP, outOption, rate, wholeNumber, withExamples } from "./flags.js";
import type { InputFlags } from "./input.js";
import { csvStyle, withInputFlags } from "./input.js";
import { checkOutputs, warn, writeCsv } from "./output.js";
import { readModel, readRowsFor } from "./saved-model.js";

interface Flags extends InputFlags {
  count?: number;
  reject?: number;
  out?: string;
}

export function defineSearch(command: Command): void {
  command
    .argument("<model>", "a classifier that fit saved")
    .argument("<queries>", DATA_HELP)
    .argument("<gallery>", "the rows to search, of the same kind")
    .option("--count <rows>", "how many to list for each query (default: 10)", wholeNumber(1))
    .option(
      "--reject <rate>",
      "the share of familiar queries that may be ranked by the cosine, as unfamiliar ones are (default: 0.02)",
      rate,
    )
    .addOption(outOption());
  withInputFlags(command).action(search);
  withExamples(command, ["search model.json photo.jpg photos/ --count 5"]);
}

async function search(modelPath: string, queryPath: string, galleryPath: string, flags: Flags): Promise<void> {
  checkOutputs([flags.out], [modelPath, queryPath, galleryPath, flags.labels]);
  const model = readModel(modelPath);
  if (!("predictProba" in model))
    throw badOption(`The model in ${modelPath} gives no classes, which a search goes by. Fit a classifier.`);
  // Labels, and any choice of rows by them, are the gallery's.
  const queries = await readRowsFor(model, queryPath, {
    ...flags,
    label: undefined,
    labels: undefined,
    classes: undefined,
    skipUnlabelled: undefined,
  });
  const gallery = await readRowsFor(model, galleryPath, flags);
  warn([
    ...model.warningsFor(queries.X),
    ...model.warningsFor(gallery.X).map((warning) => `In the gallery: ${warning}`),
  ]);
  const found = searchGallery(model, queries.X, gallery.X, { count: flags.count, reject: flags.reject });
  const labels = knownLabels(gallery, model.classes);
  const headingOf = ({ ids, idHeading = "id" }: Dataset): string => (ids ? idHeading : "row");
  const header = [
    `query ${headingOf(queries)}`,
    "rank",
    `gallery ${headingOf(gallery)}`,
    "score",
    "by",
    ...(labels ? ["label"] : []),
  ];
  const rows = found.flatMap(({ by, matches }, query) =>
    matches.map(({ index, score }, at): Cell[] => [
      queries.ids?.[query] ?? query + 1,
      at + 1,
      gallery.ids?.[index] ?? index + 1,
      score,
      by,
      ...(labels ? [labels[index]] : []),
    ]),
  );
  await writeCsv(flags.out, [header, ...rows], csvStyle(queries, flags));
}
