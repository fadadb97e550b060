import { isUtf8 } from "node:buffer";
import { access, constants, readFile, realpath, stat } from "node:fs/promises";
import { getSystemErrorMap } from "node:util";
import writeFileAtomic from "write-file-atomic";
import { MAX_FILE_CHARACTERS } from "../engine/limits";
import { Fault, reportOf } from "../fault";

export interface SavedFile {
  /** As the user gave it. */
  name: string;
  /** Absolute, with links followed. */
  path: string;
  /** With its byte order mark and line ends. */
  text: string;
}

/** No file of more bytes can be within the engine's limit, so it is refused unread. */
const MOST_BYTES = 3 * MAX_FILE_CHARACTERS;

export async function readSavedFile(name: string): Promise<SavedFile> {
  const refuse = explain(`Cannot read ${name}`);
  const path = await realpath(name).catch(refuse);
  const stats = await stat(path).catch(refuse);
  if (!stats.isFile()) throw new Fault("bad-input", `${name} is not a file.`);
  if (stats.size > MOST_BYTES) {
    throw new Fault(
      "bad-input",
      `${name} is too large: the limit is ${MAX_FILE_CHARACTERS.toLocaleString("en")} characters.`,
    );
  }
  const bytes = await readFile(path).catch(refuse);
  // UTF-16 text in ASCII letters is valid UTF-8 too, but full of zero bytes.
  if (!isUtf8(bytes) || bytes.includes(0)) {
    throw new Fault("bad-input", `${name} is not UTF-8 text. Save it as UTF-8, then try again.`);
  }
  return { name, path, text: bytes.toString() };
}

/** An atomic write replaces the file, and so would not notice that it is read-only. */
export async function requireWritable(file: SavedFile): Promise<void> {
  await access(file.path, constants.W_OK).catch(explain(`Cannot write ${file.name}`));
}

/** Atomic, and keeps the file's mode, its owner and any symbolic link to it. */
export async function replaceText(file: SavedFile, text: string): Promise<void> {
  const now = await readSavedFile(file.name).catch(() => undefined);
  if (now?.path !== file.path || now.text !== file.text) {
    throw new Fault("bad-input", `${file.name} changed while the draft was made, so nothing was written.`);
  }
  await writeFileAtomic(file.path, text).catch(explain(`Cannot write ${file.name}`));
}

function explain(what: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    const reason = getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? reportOf(error).message;
    throw new Fault("bad-input", `${what}: ${reason}.`);
  };
}
