// Ids travel with their rows to every output, so that an answer can be joined back to its sample.
import { type ColumnRole, type Dataset, namedBy } from "./dataset.js";
import type { Settings } from "./read-log.js";
import { isNewData } from "./read-log.js";
import { isNumbering, NAME_OF_NAMES } from "./table/headings.js";

const MOST_OTHER_IDS = 3;

/** The dataset's ids with their heading. Where no column has that role, one that was set aside or that holds the groups may serve. */
export function rowIds(
  { ids, groups, X, roles = [] }: Dataset,
  settings: Settings,
): Pick<Dataset, "ids" | "idHeading" | "otherIds"> {
  // The ids of a transposed file are its header, and have no heading.
  if (roles.some(({ place }) => place === "line")) return { ids };
  const own = roles.filter(({ place }) => place === "column");
  const namesRows = ({ name = "", role, reason, cells }: ColumnRole): boolean =>
    role === "group" ||
    (cells?.length === X.rows && reason !== namedBy("ignore") && (isNumbering(name) || NAME_OF_NAMES.test(name)));
  const others = own
    .filter(namesRows)
    .flatMap(({ name, role, position, cells = role === "group" ? groups : undefined }) =>
      cells ? { heading: name || `column ${position}`, cells } : [],
    );
  if (ids)
    return {
      ids,
      idHeading:
        own.find(({ role }) => role === "id")?.name ||
        (settings.id !== undefined && own.find(({ role }) => role === "group")?.name) ||
        undefined,
      otherIds: others
        .filter(({ cells }) => cells.some((cell, row) => String(cell) !== ids[row]))
        .slice(0, MOST_OTHER_IDS),
    };
  // New rows need whatever names them. Training rows with the same name would seem to be copies.
  const chosen =
    others.find(({ cells }) => new Set(cells).size === X.rows) ?? (isNewData(settings) ? others[0] : undefined);
  return {
    ids: chosen?.cells.map(String),
    idHeading: chosen?.heading,
    otherIds: others.filter((other) => other !== chosen).slice(0, MOST_OTHER_IDS),
  };
}
