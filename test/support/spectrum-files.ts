import { joinBytes } from "./files.js";

/** A JCAMP-DX file around some lines of data. */
export function jcampOf(header, lines, table = "XYDATA=(X++(Y..Y))") {
  const fields = Object.entries({ TITLE: "made up", "JCAMP-DX": "4.24", ...header });
  return `${fields.map(([label, value]) => `##${label}= ${value}\n`).join("")}##${table}\n${lines.join("\n")}\n##END=\n`;
}

export function jcamp(points, values, header = {}) {
  const lines = values.flatMap((_, at) => (at % 6 ? [] : [points[at], ...values.slice(at, at + 6)].join(" ")));
  return jcampOf(
    {
      XUNITS: "NANOMETERS",
      YUNITS: "ABSORBANCE",
      FIRSTX: points[0],
      LASTX: points.at(-1),
      NPOINTS: points.length,
      ...header,
    },
    lines,
  );
}

export const twoColumns = (points, values, separator = ",") =>
  points.map((point, at) => `${point}${separator}${values[at]}\n`).join("");

/** An SPC file of the new kind, in nm. Each spectrum is its exponent, or −128 for floats, and its values' typed array. */
export function spc(first, last, spectra, flags = 0) {
  const header = new DataView(new ArrayBuffer(512));
  header.setUint8(0, flags | (spectra.length > 1 ? 4 : 0));
  header.setUint8(1, 0x4b);
  header.setInt8(3, spectra[0][0]);
  header.setUint32(4, spectra[0][1].length, true);
  header.setFloat64(8, first, true);
  header.setFloat64(16, last, true);
  header.setUint32(24, spectra.length, true);
  header.setUint8(28, 3);
  const parts = spectra.flatMap(([exponent, values]) => [
    new Uint8Array(32).fill(exponent, 1, 2),
    new Uint8Array(values.buffer),
  ]);
  return joinBytes(new Uint8Array(header.buffer), ...parts);
}
