// The Strength Pareto Evolutionary Algorithm (Zitzler and Thiele 1999). Every objective is maximised.
import { argmax, sum } from "../data/dense.js";

export interface Point {
  readonly objectives: ArrayLike<number>;
}

/** Whether a is at least as good as b in every objective. */
function covers({ objectives: a }: Point, { objectives: b }: Point): boolean {
  for (let k = 0; k < a.length; k++) if (a[k] < b[k]) return false;
  return true;
}

/** The points that no other dominates. Of equal points the first stays. */
export function nonDominated<P extends Point>(points: readonly P[]): P[] {
  let front: P[] = [];
  for (const point of points) {
    if (front.some((member) => covers(member, point))) continue;
    front = front.filter((member) => !covers(point, member));
    front.push(point);
  }
  return front;
}

/**
 * SPEA's fitness of the population and then of the archive; lower is better. A member of the archive has its strength,
 * the share of the population that it covers. Any other has 1 plus the strengths of the members that cover it.
 */
export function strengthFitness(population: readonly Point[], archive: readonly Point[]): Float64Array {
  const fitness = new Float64Array(population.length + archive.length).fill(1);
  for (const [at, member] of archive.entries()) {
    const covered: number[] = [];
    for (let i = 0; i < population.length; i++) if (covers(member, population[i])) covered.push(i);
    const strength = covered.length / (population.length + 1);
    fitness[population.length + at] = strength;
    for (const i of covered) fitness[i] += strength;
  }
  return fitness;
}

/**
 * At most `size` of the points: one from each cluster under average linkage, the one nearest to the rest of it.
 * The point with the highest sum of objectives always stands for its cluster, since it is the search's result.
 */
export function prune<P extends Point>(points: readonly P[], size: number): readonly P[] {
  if (points.length <= size) return points;
  const leader = argmax(points.map(({ objectives }) => sum(objectives)));
  const closeness = (i: number, cluster: number[]): number => -sum(cluster.map((j) => distance(points[i], points[j])));
  return clusters(points, size).map(
    (cluster) => points[cluster.includes(leader) ? leader : cluster[argmax(cluster.map((i) => closeness(i, cluster)))]],
  );
}

function distance({ objectives: a }: Point, { objectives: b }: Point): number {
  let squares = 0;
  for (let k = 0; k < a.length; k++) squares += (a[k] - b[k]) * (a[k] - b[k]);
  return Math.sqrt(squares);
}

function clusters(points: readonly Point[], size: number): number[][] {
  const count = points.length;
  const members = points.map((_, i) => [i]);
  // The mean distance between two clusters, negated for argmax. −Infinity marks a cluster itself, or one that is gone.
  const links = points.map(() => new Float64Array(count).fill(Number.NEGATIVE_INFINITY));
  for (let i = 0; i < count; i++) {
    for (let j = 0; j < i; j++) {
      links[i][j] = -distance(points[i], points[j]);
      links[j][i] = links[i][j];
    }
  }
  const nearest = links.map(argmax);
  for (let left = count; left > size; left--) {
    const a = argmax(nearest.map((j, i) => links[i][j]));
    const b = nearest[a];
    const share = members[a].length / (members[a].length + members[b].length);
    for (let k = 0; k < count; k++) {
      links[a][k] = share * links[a][k] + (1 - share) * links[b][k];
      links[k][a] = links[a][k];
      links[k][b] = Number.NEGATIVE_INFINITY;
    }
    links[b].fill(Number.NEGATIVE_INFINITY);
    members[a].push(...members[b].splice(0));
    // A merged cluster is never nearer than the nearer of its parts, so all other neighbours stand.
    for (let k = 0; k < count; k++) {
      if (members[k].length > 0 && (nearest[k] === a || nearest[k] === b)) nearest[k] = argmax(links[k]);
    }
  }
  return members.filter((cluster) => cluster.length > 0);
}
