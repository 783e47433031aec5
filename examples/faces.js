// Face recognition that turns strangers away, and enrols them with no refit: node examples/faces.js FOLDER
// The folder has a subfolder for each person: at least five people, with at least six pictures each, all of one size.
import { accuracy, DEFE } from "evofeat";
import { readDataset } from "evofeat/node";

/** The share of known faces that the door should let in. A higher share lets more strangers in too. */
const ADMITTED = 0.9;

if (process.argv.length !== 3) {
  console.error("Usage: node examples/faces.js FOLDER");
  process.exit(2);
}
const { X, y } = await readDataset(process.argv[2]);
const people = [...new Set(y)];
if (people.length < 5 || people.some((person) => y.filter((label) => label === person).length < 6)) {
  console.error("This example needs at least five people, with at least six pictures each.");
  process.exit(1);
}
const strangers = people.slice(-Math.floor(people.length / 5));
const known = people.slice(0, -strangers.length);

/** Each person's pictures from one share of them to another. */
function pictures(of, from, to) {
  const rows = of.flatMap((person) => {
    const own = [...y.keys()].filter((row) => y[row] === person);
    return own.slice(Math.round(from * own.length), Math.round(to * own.length));
  });
  const pixels = (row) => X.values.subarray(row * X.columns, (row + 1) * X.columns);
  return { X: rows.map(pixels), y: rows.map((row) => y[row]) };
}

const train = pictures(known, 0, 0.5);
const model = await new DEFE().fit(train.X, train.y);

// Training pictures lie closer to their prototypes than new ones do, so the limit comes from pictures set aside for it.
const nearest = model
  .distances(pictures(known, 0.5, 0.7).X)
  .to2DArray()
  .map((distances) => Math.min(...distances))
  .sort((a, b) => a - b);
const maxDistance = nearest[Math.min(nearest.length - 1, Math.floor(ADMITTED * nearest.length))];

const print = (what, share) => console.log(`${what}: ${(100 * share).toFixed(1)}%`);
const recognised = (by, test) => accuracy(test.y, by.predict(test.X, { maxDistance }));
const [regulars, visitors] = [pictures(known, 0.7, 1), pictures(strangers, 0.5, 1)];
const turnedAway = model.predict(visitors.X, { maxDistance }).filter((label) => label === null);
console.log(`${known.length} known people and ${strangers.length} strangers`);
print("Known faces recognised", recognised(model, regulars));
print("Strangers turned away", turnedAway.length / visitors.y.length);

const enrolment = pictures(strangers, 0, 0.5);
const enrolled = model.withClasses(enrolment.X, enrolment.y);
print("The strangers recognised once enrolled", recognised(enrolled, visitors));
print("Known faces still recognised", recognised(enrolled, regulars));
