import type { Chosen } from "./messages.js";

/** The files of a drop, with those inside folders. Call it during the event, after which the items are gone. */
export async function droppedFiles({ items }: DataTransfer): Promise<Chosen[]> {
  const found = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    return entry?.isDirectory ? filesUnder(entry) : file === null ? [] : [{ path: file.name, file }];
  });
  return (await Promise.all(found)).flat();
}

async function filesUnder(entry: FileSystemEntry): Promise<Chosen[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const batches: Chosen[][] = [];
  // A folder is listed a batch at a time, and an empty batch ends it.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return batches.flat();
    batches.push(...(await Promise.all(batch.filter(({ isFile }) => isFile).map(filesUnder))));
    // One folder at a time: the browser answers for all the files in flight in one task, which holds up the page.
    for (const folder of batch.filter(({ isDirectory }) => isDirectory)) batches.push(await filesUnder(folder));
  }
}

/** A file's name, the folder that several files are in, or else how many they are. */
export function nameOf(files: readonly Chosen[] | null): string {
  if (files === null) return "Fashion-MNIST sample";
  const tops = new Set(files.map(({ path }) => path.split("/")[0]));
  return tops.size === 1 ? [...tops][0] : `${files.length} files`;
}
