import { type Dense, range, zeros } from "../../data/dense.js";
import { countDominated } from "../../kernels/slicing/dominance.js";
import { average } from "../../linalg/rows.js";

/**
 * PEA (eq. 4). For each class the rows are ranked by how many others they dominate, then by their mean probability.
 * A row scores (rows − r) ÷ rows, where r rows rank above it.
 */
export function paretoScores(slices: readonly Dense[]): Dense {
  const mean = average(slices);
  const { rows, columns } = mean;
  const scores = zeros(rows, columns);
  for (let c = 0; c < columns; c++) {
    const ofClass = ({ values }: Dense): Float64Array => new Float64Array(rows).map((_, i) => values[i * columns + c]);
    const dominated = countDominated(slices.map(ofClass));
    const means = ofClass(mean);
    const compare = (a: number, b: number): number => dominated[b] - dominated[a] || means[b] - means[a];
    const order = range(rows).sort(compare);
    for (let place = 0, above = 0; place < rows; place++) {
      if (compare(order[above], order[place]) !== 0) above = place;
      scores.values[order[place] * columns + c] = (rows - above) / rows;
    }
  }
  return scores;
}
