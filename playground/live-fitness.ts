import type { Search } from "../src/findings/findings.js";
import { figure, type Source } from "../src/report/page/figure.js";
import { fitnessPlot } from "../src/report/page/plots/fitness.js";

/** Empties `container`, and gives a function that keeps a plot in it for each search that it is shown. */
export function liveFitness(container: HTMLElement, source: Source): (search: Search) => void {
  const shown = new Map<string, { search: Search; redraw(): void }>();
  container.replaceChildren();
  return (search) => {
    const entry = shown.get(search.name);
    if (entry !== undefined) {
      entry.search = search;
      entry.redraw();
      return;
    }
    const added = {
      search,
      ...figure(
        source,
        `Fitness of ${search.name}`,
        "The best so far, a line for each search.",
        (width): SVGSVGElement => fitnessPlot(added.search, width),
      ),
    };
    shown.set(search.name, added);
    container.prepend(added.node);
    if (shown.size === 1) container.scrollIntoView({ block: "nearest" });
  };
}
