import ts from "typescript";
import type { Problem } from "../../engine/ports/checks";
import type { Compiled } from "./compiler";
import { isSupplied } from "./globals";

// The numbers are the compiler's own codes, as in "TS2304".
const UNKNOWN_NAME = new Set([2304, 2503, 2552, 2584, 2662, 2663, 18004]);
const UNKNOWN_EXPORT = new Set([2305, 2614, 2724]);
const UNKNOWN_MEMBER = new Set([2339, 2551]);
const UNKNOWN_MODULE = new Set([2307, 2792]);
/** Declarations of a package, of Node, of a test runner or of JSX are not installed. */
const MISSING_TYPES = new Set([2580, 2581, 2582, 2591, 2592, 2593, 2867, 2868, 2874, 2875, 2882, 7016, 7026]);
const IMPLICIT_ANY = new Set([7006, 7019, 7031]);
/** Found by the checker, though any engine refuses them: a stray `await`, `break` or `yield`, a name declared twice. */
const EARLY_ERRORS = new Set([1104, 1105, 1107, 1155, 1163, 1308, 2451]);
/** Assigning to a constant, and using a variable before its declaration. */
const CERTAIN_CRASHES = new Set([2448, 2588]);
/** Members that Node and bundlers add to the standard library. */
const HOST_MEMBER = /'(captureStackTrace|stackTraceLimit|unref)' does not exist|on type 'ImportMeta'/;

/** The compiler's errors in the draft's file, less those that only say what is not installed. */
export function problemsIn(compiled: Compiled): Problem[] {
  const { program, file } = compiled;
  const semantic = program
    .getSemanticDiagnostics(file)
    .filter(({ category }) => category === ts.DiagnosticCategory.Error);
  const lacksTypes = semantic.some(({ code }) => MISSING_TYPES.has(code) || UNKNOWN_MODULE.has(code));
  const lineOf = lineFinder(file);
  const located = (diagnostic: ts.Diagnostic): Pick<Problem, "message" | "line"> => ({
    message: ts.flattenDiagnosticMessageText(diagnostic.messageText, "\n"),
    line: lineOf(diagnostic.start ?? 0),
  });
  return [
    ...program
      .getSyntacticDiagnostics(file)
      .map((diagnostic): Problem => ({ kind: "syntax", ...located(diagnostic) })),
    ...semantic.flatMap((diagnostic) => {
      const place = located(diagnostic);
      const isVague = IMPLICIT_ANY.has(diagnostic.code) || /\bunknown\b/.test(place.message);
      const cause = lacksTypes && isVague ? undefined : causeOf(diagnostic, place.message, compiled);
      return cause ? [{ ...place, ...cause }] : [];
    }),
  ];
}

function causeOf(
  { code, start = 0, length = 0 }: ts.Diagnostic,
  message: string,
  compiled: Compiled,
): Pick<Problem, "kind" | "symbol"> | undefined {
  const written = compiled.file.text.slice(start, start + length);
  if (UNKNOWN_NAME.has(code))
    return isSupplied(written, start, compiled) ? undefined : { kind: "unknown-name", symbol: written };
  if (EARLY_ERRORS.has(code)) return { kind: "syntax" };
  if (CERTAIN_CRASHES.has(code)) return { kind: "type" };
  if (!compiled.settings.checksTypes || MISSING_TYPES.has(code) || HOST_MEMBER.test(message))
    return undefined;
  if (UNKNOWN_MODULE.has(code))
    return isInvented(written.slice(1, -1), compiled) ? { kind: "type" } : undefined;
  if (UNKNOWN_EXPORT.has(code)) return { kind: "unknown-name", symbol: written };
  const owner = UNKNOWN_MEMBER.has(code)
    ? /on type '(?:typeof )?([A-Z][\w$]*)(?:<.*>)?'/.exec(message)?.[1]
    : undefined;
  return owner ? { kind: "unknown-name", symbol: owner } : { kind: "type" };
}

/** A package may just not be installed, but a sibling module is either there or not. */
function isInvented(module: string, { file, settings }: Compiled): boolean {
  if (!settings.readsProject || !/^\.\.?\/(.*\/)?[^./]+(\.[cm]?[jt]sx?)?$/.test(module)) return false;
  return !ts.resolveModuleName(module, file.fileName, { ...settings.options, allowJs: true }, ts.sys)
    .resolvedModule;
}

/** The compiler also ends lines at U+2028, which editors do not. */
function lineFinder(file: ts.SourceFile): (offset: number) => number {
  const extra = [...file.text.matchAll(/[\u2028\u2029]/g)];
  return (offset) =>
    file.getLineAndCharacterOfPosition(offset).line - extra.filter(({ index }) => index < offset).length;
}
