import type { Panel, View } from "../core/view.js";
import type { Arena } from "./arena.js";

/** z = (f(x) − centre)·factor, column by column. */
export interface Scaling {
  /** With a number o, f(x) = sign(x − o)·√|x − o|. With null, f(x) = x. */
  readonly rootFrom: number | null;
  readonly centre: Float64Array;
  readonly factor: Float64Array;
}

/** Puts a scaling's centres, then its factors, into memory. */
export function placeScaling(arena: Arena, { centre, factor }: Scaling): number {
  const address = arena.reserve(16 * centre.length);
  arena.f64(address, centre.length).set(centre);
  arena.f64(address + 8 * centre.length, factor.length).set(factor);
  return address;
}

/** Gives a function that copies a panel of the view to an address, row-major and scaled. */
export function panelLoader(
  arena: Arena,
  view: View,
  scaling: Scaling | undefined,
  placed: number = scaling === undefined ? 0 : placeScaling(arena, scaling),
): (panel: Panel, address: number) => void {
  return (panel, address): void => {
    const { rows, column, columns } = panel;
    view.read(panel, arena.f64(address, rows * columns));
    if (scaling === undefined) return;
    const { rootFrom } = scaling;
    const centre = placed + 8 * column;
    arena.kernels.scaleColumns(
      address,
      rows,
      columns,
      rootFrom !== null,
      rootFrom ?? 0,
      centre,
      centre + 8 * view.columns,
    );
  };
}
