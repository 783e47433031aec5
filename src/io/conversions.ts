// biome-ignore-all lint/suspicious/noControlCharactersInRegex: the signatures of binary formats are made of them

import { unsupported } from "./refusals.js";
import { bytesOf, type Source, signature } from "./source.js";

const FROM_R = "write.csv(as.data.frame(x), 'data.csv')";

const EXPORT = "Export it as JCAMP-DX, SPC or two columns of text, in";

type Conversion = readonly [start: RegExp, kind: string, advice: string];

const VENDOR_SPECTRA: readonly Conversion[] = [
  [/^Spectral (Data|Exte) File/, "a Thermo OMNIC spectrum (.spa, .spg or .srs)", `${EXPORT} OMNIC`],
  [/^\n\n\xfe\xfe/, "a Bruker OPUS spectrum", `${EXPORT} OPUS`],
  [/^PEPE.*\0/s, "a PerkinElmer spectrum (.sp)", `${EXPORT} Spectrum`],
  [/^WDF1.*\0/s, "a Renishaw WiRE file (.wdf)", `${EXPORT} WiRE`],
  [/^L~S .*\0/s, "a JASCO spectrum (.jws)", `${EXPORT} Spectra Manager`],
  [/^(ASD|as[2-8]).{0,160}\0\0/s, "an ASD spectrum (.asd)", `${EXPORT} ViewSpec or Indico`],
  [/^NGSNextGen/, "a Horiba LabSpec file", `${EXPORT} LabSpec`],
  [/^WIT_(PR|DA)/, "a WITec file", `${EXPORT} WITec Project`],
  [/^\x11Varian UV-VIS/, "an Agilent Cary spectrum", `${EXPORT} WinUV`],
  [/^\x01\xa1F\0i\0n\0/, "a Thermo RAW mass spectrometry file", "Make a table of its peaks, as with MZmine or XCMS"],
];

/** Formats that are not read: how each starts, what it is, and how to convert it. */
const CONVERSIONS: readonly Conversion[] = [
  ...VENDOR_SPECTRA,
  [
    /^MATLAB 7\.3/,
    "a MATLAB 7.3 file",
    "Convert it in MATLAB with writematrix([X y], 'data.csv'), naming its variables",
  ],
  [
    /^MATLAB /,
    "a MATLAB file",
    "Convert it in Python with import numpy, scipy.io; numpy.savez('data.npz', **{k: v.toarray() if hasattr(v, 'toarray') " +
      "else v for k, v in scipy.io.loadmat('data.mat').items() if k[0] != '_'})",
  ],
  [
    /^\xd0\xcf\x11\xe0/,
    "an old or encrypted Excel workbook",
    'Open it and choose File, Save As, "CSV UTF-8" or XLSX. If it is a Shimadzu or JASCO spectrum, which start alike, export it as text',
  ],
  [/^\x89HDF/, "an HDF5 file", "Load its arrays in Python, then numpy.savez('data.npz', X=X, y=y)"],
  [/^PAR1/, "a Parquet file", "Convert it with pandas.read_parquet(path).to_csv('data.csv')"],
  [/^ARROW1/, "a Feather file", "Convert it with pandas.read_feather(path).to_csv('data.csv')"],
  [/^RD[XAB][23]\n/, "an RData file", `Convert it in R with x <- get(load(path)[1]); ${FROM_R}`],
  [/^X\n\0\0\0[\x02\x03]/, "an RDS file of R data", `Convert it in R with x <- readRDS(path); ${FROM_R}`],
  [/^\$FL[23]@/, "an SPSS file", "Convert it with pandas.read_spss(path).to_csv('data.csv')"],
  [/^\x80[\x02-\x05]/, "a Python pickle", "Load it in Python, then numpy.savez('data.npz', X=X, y=y)"],
  [
    /^BZh[1-9](1AY&SY|\x17rE8P)/,
    "a bz2 file",
    "Unpack it with bunzip2, or if it is R data, load it in R and use write.csv",
  ],
  [/^\xfd7zXZ\0/, "an xz file", "Unpack it with unxz, or if it is R data, load it in R and use write.csv"],
  [/^\x28\xb5\x2f\xfd/, "a Zstandard file", "Unpack it with unzstd"],
  [/^7z\xbc\xaf/, "a 7z archive", "Unpack it with 7z x, and read what it holds"],
  [/^.{257}ustar[\0 ]/s, "a tar archive", "Unpack it with tar -xf, and read what it holds"],
  [
    /^(RIFF|RF64).{4}WAVE/s,
    "a WAV sound file",
    "Save one row of samples or of features for each recording, as with scipy.io.wavfile.read and numpy.savez",
  ],
  [
    /^(fLaC\0|OggS\0|ID3[\x02-\x04]\0)/,
    "a FLAC, Ogg or MP3 sound file",
    "Save one row of samples or of features for each recording, as with soundfile.read and numpy.savez",
  ],
  [/^CDF[\x01\x02\x05]/, "a netCDF file", "Load its arrays in Python, then numpy.savez('data.npz', X=X, y=y)"],
  [/^SQLite format 3\0/, "an SQLite database", "Export its table with sqlite3 -header -csv"],
  [/^\{\s*"format":\s*"evofeat"/, "a saved evofeat model, and no data", "Give it to predict, before the rows"],
  [/^%PDF-\d/, "a PDF document", "Export the table from the program that made it"],
  [
    /^(\xef\xbb\xbf)?\s*<(\?xml|!doctype html|html)/i,
    "an XML or HTML document, as mzML and some programs' .xls are",
    "Open it in its own program, and export a table as CSV",
  ],
  [/^RIFF.{4}WEBP/s, "a WebP image", "Convert it to PNG, as with magick in.webp out.png"],
  [/^.{4}ftyp(hei[cx]|mif1|avif)/s, "a HEIC or AVIF image", "Convert it to PNG, as with magick in.heic out.png"],
  [/^BM.{4}\0\0\0\0/s, "a BMP image", "Convert it to PNG, as with magick in.bmp out.png"],
  [/^(II\+\0|MM\0\+)/, "a BigTIFF image", "Convert it to PNG, as with magick in.tif out.png"],
];

/** What a file is, by its first 512 bytes, where its format is known but not read. */
export function knownFormat(bytes: Uint8Array): { kind: string; advice: string } | undefined {
  const head = signature(bytes, 0, 512);
  // A table's first word may be "MATLAB" or "PAR1" too, but it has no zero bytes.
  if (/^(MATLAB |PAR1|ARROW1)/.test(head) && !head.includes("\0")) return undefined;
  const found = CONVERSIONS.find(([start]) => start.test(head));
  return found && { kind: found[1], advice: found[2] };
}

export function isVendorSpectrum(bytes: Uint8Array): boolean {
  return VENDOR_SPECTRA.some(([start]) => start.test(signature(bytes, 0, 512)));
}

export function refuseKnownFormat(source: Source): void {
  const format = knownFormat(bytesOf(source, 512));
  if (format !== undefined) throw unsupported(`This is ${format.kind}. ${format.advice}.`);
}
