import { LINE, measure } from "../text.js";

/** Of the frame. More would hide the rows. */
const MOST_LABELLED_SHARE = 0.12;
const MOST_CLASSES_TRIED = 60;
const MOST_ANCHORS_TRIED = 16;
const MOST_POINTS_CONSULTED = 2000;
/** Bold text is at most this much wider than plain text. */
const BOLD = 1.2;
/** From a point's centre to its label. */
const CLEARANCE = 6;

/** A row's place in pixels. */
export interface Spot {
  readonly actual: number;
  readonly x: number;
  readonly y: number;
}

export interface Frame {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

/** The centre of a class's name. */
export interface MapLabel extends Spot {
  readonly text: string;
  readonly width: number;
}

/**
 * Puts each named class's name against one of its own points, near its middle, at a place where the nearest point of
 * all is of that class. A class with no such place goes unlabelled, which misleads less than a name among strangers.
 */
export function placeLabels(spots: readonly Spot[], names: ReadonlyMap<number, string>, frame: Frame): MapLabel[] {
  const consulted = spots.slice(0, MOST_POINTS_CONSULTED);
  const placed: MapLabel[] = [];
  const isFree = ({ x, y, width }: MapLabel): boolean =>
    x - width / 2 >= frame.left &&
    x + width / 2 <= frame.right &&
    y - LINE / 2 >= frame.top &&
    y + LINE / 2 <= frame.bottom &&
    placed.every((other) => Math.abs(other.x - x) > (other.width + width) / 2 + 4 || Math.abs(other.y - y) > LINE);

  let room = MOST_LABELLED_SHARE * (frame.right - frame.left) * (frame.bottom - frame.top);
  for (const [actual, text] of [...names].slice(0, MOST_CLASSES_TRIED)) {
    const width = BOLD * measure(text);
    const [aside, above] = [width / 2 + CLEARANCE, LINE / 2 + CLEARANCE];
    const offsets = [
      [0, -above],
      [0, above],
      [aside, 0],
      [-aside, 0],
    ];
    const label = fromTheMiddle(consulted.filter((spot) => spot.actual === actual))
      .slice(0, MOST_ANCHORS_TRIED)
      .flatMap(({ x, y }) => offsets.map(([dx, dy]) => ({ actual, text, width, x: x + dx, y: y + dy })))
      .find((candidate) => isFree(candidate) && nearest(consulted, candidate).actual === actual);
    if (label === undefined) continue;
    placed.push(label);
    room -= width * LINE;
    if (room < 0) break;
  }
  return placed;
}

function fromTheMiddle(spots: Spot[]): Spot[] {
  const median = (axis: "x" | "y"): number => Float64Array.from(spots, (spot) => spot[axis]).sort()[spots.length >> 1];
  const middle = { x: median("x"), y: median("y") };
  return spots.sort((a, b) => squaredDistance(a, middle) - squaredDistance(b, middle));
}

function nearest(spots: readonly Spot[], to: Spot): Spot {
  return spots.reduce((a, b) => (squaredDistance(b, to) < squaredDistance(a, to) ? b : a));
}

function squaredDistance(a: Spot, b: Pick<Spot, "x" | "y">): number {
  return (a.x - b.x) ** 2 + (a.y - b.y) ** 2;
}
