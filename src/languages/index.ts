import { c, cpp } from "./cpp";
import { csharp } from "./csharp";
import { go } from "./go";
import { java } from "./java";
import { javascript, jsx } from "./javascript";
import type { Language } from "./language";
import { python } from "./python";
import { rust } from "./rust";
import { tsx, typescript } from "./typescript";

const LANGUAGES: Language[] = [python, typescript, tsx, javascript, jsx, go, rust, java, c, cpp, csharp];

/** Undefined for a language that is handled as plain text. */
export function languageNamed(id: string): Language | undefined {
  return LANGUAGES.find((language) => language.id === id);
}

/** For a language without a description, the extension still tells the model what to write. */
export function languageIdOf(path: string): string {
  const extension = /\.\w+$/.exec(path)?.[0].toLowerCase() ?? ".plaintext";
  return LANGUAGES.find((language) => language.extensions.includes(extension))?.id ?? extension.slice(1);
}
