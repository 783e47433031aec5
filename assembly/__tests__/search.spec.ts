import { breedGenomes } from "../search/breed";
import { complementCoordinates, planComplement } from "../search/complement";
import { decodeGenome } from "../search/genome";
import { judgeWhole, scatterDistance } from "../search/judge";
import { breedBases, scoreOverlaps } from "../search/overlap";
import { fillAngles, scoreRotations, turnAxes } from "../search/pursuit";
import { scoreComplements } from "../search/score";
import { Trial } from "../search/trial";
import { blank, expectNear, expectValues, place } from "./memory";

const SINGLE: f64 = 1e-6;

/** Packs a string of 0s and 1s, passing over spaces. */
function genomeOf(text: string): usize {
  const genome = blank(32);
  for (let at = 0, bit = 0; at < text.length; at++) {
    if (text.charAt(at) == " ") continue;
    const byte = genome + (bit >> 3);
    if (text.charAt(at) == "1") store<u8>(byte, <i32>load<u8>(byte) | (0x80 >> (bit & 7)));
    bit++;
  }
  return genome;
}

function setLane(rows: usize, lane: i32, values: f32[]): void {
  const block = rows + 32 * values.length * (lane >> 3);
  for (let j = 0; j < values.length; j++) store<f32>(block + 32 * j + 4 * (lane & 7), values[j]);
}

/** Prototypes (0,0,0) and (2,2,0), which also carry d_b. Two validation rows, which also carry d_w. */
function smallTrial(): usize {
  const trial = changetype<Trial>(blank(offsetof<Trial>()));
  trial.dimension = 3;
  trial.blocks = 2;
  trial.prototypes = 2;
  trial.validations = 2;
  trial.rows = blank(192);
  setLane(trial.rows, 1, [2, 2, 0]);
  setLane(trial.rows, 8, [0, 3, 1]);
  setLane(trial.rows, 9, [0, 0, 2]);
  trial.truth = place<i32>([1, 0, -1, -1, -1, -1, -1, -1]);
  trial.betweenWeights = place<f32>([1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
  trial.withinWeights = place<f32>([0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0]);
  trial.wholeNorms = blank(64);
  trial.norms = blank(64);
  trial.wholeProducts = blank(256);
  trial.products = blank(256);
  trial.coordinates = blank(192);
  trial.coefficients = blank(16);
  trial.selected = blank(16);
  trial.steps = blank(48);
  judgeWhole(changetype<usize>(trial), blank(32));
  return changetype<usize>(trial);
}

function score(genome: string): usize {
  const results = blank(32);
  scoreComplements(smallTrial(), genomeOf(genome), 1, 32, 0, results);
  return results;
}

describe("decodeGenome", () => {
  test("reads a sign, a binary fraction and the selection bits", () => {
    const coefficients = blank(16);
    const selected = blank(16);
    expect<i32>(decodeGenome(genomeOf("11000000000 01100000000 10000000001 01"), 3, 0, coefficients, selected)).toBe(1);
    expectValues<f32>(coefficients, [0.5, -0.75, 1.0 / 1024], 0);
    expectValues<u8>(selected, [0, 1], 0);
  });

  test("selects nothing when every coefficient is zero, whatever the signs", () => {
    expect<i32>(decodeGenome(genomeOf("10000000000 00000000000 1"), 2, 0, blank(16), blank(16))).toBe(0);
  });

  test("trims or fills the selection to the number wanted", () => {
    const selected = blank(16);
    decodeGenome(genomeOf("11000000000 00000000000 00000000000 00000000000 011"), 4, 1, blank(16), selected);
    expectValues<u8>(selected, [0, 1, 0], 0);
    decodeGenome(genomeOf("11000000000 00000000000 00000000000 00000000000 001"), 4, 2, blank(16), selected);
    expectValues<u8>(selected, [1, 0, 1], 0);
  });
});

describe("the complement in closed form", () => {
  test("of (3,4,0) is (0.8,−0.6,0) and (0,0,1), so (10,5,7) has the coordinates 5 and 7, and 10 along it", () => {
    const steps = blank(48);
    const inverseLength = planComplement(place<f32>([3, 4, 0]), place<u8>([1, 1]), 3, 1, steps);
    const rows = blank(96);
    const coordinates = blank(96);
    setLane(rows, 7, [10, 5, 7]);
    complementCoordinates(rows, 1, 3, steps, inverseLength, coordinates);
    expectNear(load<f32>(coordinates, 28), 7, SINGLE);
    expectNear(load<f32>(coordinates, 60), 5, SINGLE);
    expectNear(load<f32>(coordinates, 92), 10, SINGLE);
  });
});

describe("judging", () => {
  test("scatterDistance weights every lane", () => {
    expectNear(scatterDistance(place<f32>([1, 2, 3, 4, 5, 6, 7, 8]), place<f32>([1, 0, 0, 2, 0, 0, 0, 10]), 1), 89);
  });

  test("the whole space gets both rows right, with d_b = 8 and d_w = 14", () => {
    const result = blank(32);
    judgeWhole(smallTrial(), result);
    expectValues<f64>(result, [2, 8, 14], SINGLE);
  });

  test("the first axis alone gets one right", () => {
    expectValues<f64>(score("00000000000 00000000000 11000000000 10"), [1, 4, 0, 1], SINGLE);
  });

  test("the last two axes, judged by the one that is dropped, get both right", () => {
    expectValues<f64>(score("11000000000 00000000000 00000000000 11"), [2, 4, 14, 2], SINGLE);
  });

  test("a genome that selects nothing has no components", () => {
    expectNear(load<f64>(score("11000000000 00000000000 00000000000 00"), 24), 0);
  });
});

describe("breedGenomes", () => {
  test("copies the elite, and at a mutation rate of 1 flips every bit of a child and no spare bit", () => {
    const children = blank(32);
    breedGenomes(genomeOf("10101010 1100"), 2, 16, 12, 8, place<i32>([0, 0, 0, 0]), 1, 7, children);
    expectValues<u8>(children, [0xaa, 0xc0], 0);
    expectValues<u8>(children + 16, [0x55, 0x30], 0);
  });

  test("takes one run of bits from the second parent, which reaches the boundary", () => {
    const genomes = blank(32);
    store<u32>(genomes, 0xffffff, 16);
    for (let seed: u32 = 0; seed < 50; seed++) {
      const children = blank(32);
      breedGenomes(genomes, 2, 16, 24, 22, place<i32>([0, 0, 0, 1]), 0, seed, children);
      const bits = bswap<u32>(load<u32>(children, 16));
      expect<u32>(clz(bits) + popcnt(bits) + ctz(bits)).toBe(32);
      expect<u32>((bits >>> (31 - 21)) & 1).toBe(1);
    }
  });
});

describe("Evolutionary Pursuit", () => {
  test("angle 511 is just under 45 degrees", () => {
    const axes = place<f64>([1, 0, 0, 1]);
    turnAxes(genomeOf("0111111111"), 2, axes, blank(16));
    const angle = Math.PI / 4 - Math.PI / 4096;
    expectValues<f64>(axes, [Math.cos(angle), -Math.sin(angle), Math.sin(angle), Math.cos(angle)]);
  });

  test("turning all axes and keeping all changes no measure", () => {
    const table = blank(8192);
    const results = blank(32);
    fillAngles(table);
    scoreRotations(smallTrial(), genomeOf("0101010101 1110001110 0011001100 111"), 1, 32, table, blank(24), results);
    expectValues<f64>(results, [2, 8, 14, 3], 10 * SINGLE);
  });
});

describe("the search for a few features", () => {
  test("breedBases with no noise gives the parents' mean, of length 1", () => {
    const child = blank(16);
    breedBases(place<f64>([1, 0, 5, 5, 0, 1]), place<i32>([0, 2]), 2, 1, 2, 0, 3, blank(16), child, 1);
    expectValues<f64>(child, [Math.SQRT1_2, Math.SQRT1_2]);
  });

  test("two centres 4 apart overlap by 2·log(1 + e⁻²) along their line, and 2·log 2 across it", () => {
    const results = blank(16);
    scoreOverlaps(place<f64>([1, 0, 0, 1]), 2, 1, 2, place<f32>([0, 4, 0, 0, 1, 1, 0, 0]), 2, blank(32), results);
    expectValues<f64>(results, [2 * Math.log(1 + Math.exp(-2)), 2 * Math.LN2], SINGLE);
  });
});
