// Galactic's SPC, after its Universal Data Format Specification (1997): a header, perhaps the x, and then each spectrum
// behind a header of its own.

import { badFile, decoding } from "../refusals.js";
import { unitsIn } from "./grid.js";
import type { Spectrum } from "./spectrum.js";
import { checkedSpectrum, checkPoints, evenPoints } from "./spectrum.js";

const [NEW, NEW_BIG_ENDIAN, OLD] = [0x4b, 0x4c, 0x4d];
const FLAG = { sixteenBits: 1, several: 4, ownX: 64, listedX: 128 };
const [NEW_HEADER, OLD_HEADER, OWN_HEADER] = [512, 224, 32];
/** In the place of an exponent, it says that the values are floats. */
const FLOATS = -128;
const AXES: Readonly<Record<number, string>> = {
  1: "cm-1",
  2: "µm",
  3: "nm",
  6: "Hz",
  10: "ppm",
  13: "cm-1",
  17: "eV",
};
const QUANTITIES: Readonly<Record<number, string>> = {
  2: "absorbance",
  3: "Kubelka-Munk",
  10: "absorbance",
  128: "transmittance",
  129: "reflectance",
};

/** The format has no signature but its version. Text has no zeros, and none of the other formats has that second byte. */
export function isSpc(head: Uint8Array): boolean {
  const hasZeros =
    head[1] === OLD
      ? head[4] === 0 && head[0] !== 0x4d && head[0] !== 0x42
      : head[head[1] === NEW ? 7 : 4] === 0 && head[0] !== 0x50;
  return head.length >= OLD_HEADER + OWN_HEADER && [NEW, NEW_BIG_ENDIAN, OLD].includes(head[1]) && hasZeros;
}

export function readSpc(bytes: Uint8Array): Spectrum[] {
  return decoding("SPC", () => spectraOf(new DataView(bytes.buffer, bytes.byteOffset, bytes.length)));
}

function spectraOf(view: DataView): Spectrum[] {
  const [flags, version] = [view.getUint8(0), view.getUint8(1)];
  const [has, isOld, little] = [
    (flag: number): boolean => (flags & flag) !== 0,
    version === OLD,
    version !== NEW_BIG_ENDIAN,
  ];
  const [exponent, count, first, last, unitsAt] = isOld
    ? [view.getInt16(2, true), view.getFloat32(4, true), view.getFloat32(8, true), view.getFloat32(12, true), 16]
    : [view.getInt8(3), view.getUint32(4, little), view.getFloat64(8, little), view.getFloat64(16, little), 28];
  const units = unitsIn(AXES[view.getUint8(unitsAt)], QUANTITIES[view.getUint8(unitsAt + 1)]);
  let at = isOld ? OLD_HEADER : NEW_HEADER;
  const take = (length: number, size: number, read: (place: number) => number): Float64Array => {
    checkPoints(length);
    if (!Number.isInteger(length) || length < 0 || at + length * size > view.byteLength)
      throw badFile("The SPC file ends before its spectra do. Copy or export it again.");
    const from = at;
    at += length * size;
    return new Float64Array(length).map((_, index) => read(from + index * size));
  };
  const floats = (length: number): Float64Array => take(length, 4, (place) => view.getFloat32(place, little));
  // Whole numbers are fractions of 2 to the exponent. The old format has their high half first.
  const valuesOf = (length: number, power: number): Float64Array => {
    if (power === FLOATS) return floats(length);
    if (has(FLAG.sixteenBits)) return take(length, 2, (place) => view.getInt16(place, little) * 2 ** (power - 16));
    const whole = (place: number): number =>
      isOld ? 65536 * view.getInt16(place, true) + view.getUint16(place + 2, true) : view.getInt32(place, little);
    return take(length, 4, (place) => whole(place) * 2 ** (power - 32));
  };
  const listed = has(FLAG.listedX) && !has(FLAG.ownX) ? floats(count) : undefined;
  const stated = !has(FLAG.several)
    ? 1
    : isOld
      ? Math.floor((view.byteLength - at) / (OWN_HEADER + count * (has(FLAG.sixteenBits) ? 2 : 4)))
      : view.getUint32(24, little);
  checkPoints(0, stated * (has(FLAG.ownX) ? 1 : count));
  const spectra: Spectrum[] = [];
  while (spectra.length < Math.max(1, stated)) {
    const power = has(FLAG.several) && exponent !== FLOATS ? view.getInt8(at + 1) : exponent;
    const length = has(FLAG.ownX) ? view.getUint32(at + 16, little) : count;
    at += OWN_HEADER;
    const own = has(FLAG.ownX) ? floats(length) : listed;
    const values = valuesOf(length, power);
    spectra.push(
      checkedSpectrum({ points: own ?? spectra[0]?.points ?? evenPoints(first, last, length), values, units }),
    );
  }
  return spectra;
}
