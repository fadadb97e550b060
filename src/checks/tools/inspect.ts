import path from "node:path";
import type { Candidate, Inspection, Problem } from "../../engine/ports/checks";
import type { ProjectFiles } from "../../project/files";
import { anchored, relativePath } from "../../project/paths";
import { findProgram, runProgram } from "../../project/programs";
import { withoutSecrets } from "../../project/secrets";
import { newProblems } from "../new-problems";
import type { Analyser } from "./analyser";
import { COMPILERS } from "./compilers";
import { withCopy } from "./copy";
import { TYPE_CHECKERS } from "./type-checkers";

const LIMIT_MS = 60_000;
/** The line of an error in another file. */
const ELSEWHERE = -1;
const SYNTAX_ERROR =
  /^(syntax error|expected (?!`.*found)|illegal start|unclosed|unexpected closing)|' expected$/;
/** What an empty stub earns. It must not excuse the same error in a draft. */
const STUB_ERROR = /missing return|must return|mismatched types/i;

interface Report {
  errors: Problem[];
  /** Why the tool gave no verdict on the code. */
  breakdown?: string;
}

/** The files that a tool has been seen to read. */
const covered = new Set<string>();

/** The errors that the project's compiler or type checker finds with the draft, and did not find without. */
export async function inspectWithTools(
  candidate: Candidate,
  files: ProjectFiles,
  signal: AbortSignal,
): Promise<Inspection> {
  const source = anchored(candidate.source);
  const analyser = [...COMPILERS, ...TYPE_CHECKERS].find(
    ({ languages, applies }) => languages.includes(source.language) && (applies?.(source) ?? true),
  );
  if (!analyser) return { problems: [], checked: [], skipped: [] };
  const isCompiler = COMPILERS.includes(analyser);
  const program = await findProgram(source, analyser.programs);
  const name = program ? path.parse(program).name : analyser.programs[0];
  const skip = (reason: string): Inspection => ({
    problems: [],
    checked: [],
    skipped: [`${isCompiler ? "Not compiled" : `Not checked with ${name}`}: ${reason.replace(/\.$/, "")}.`],
  });
  if (!source.trusted) return skip("the workspace is not trusted");
  if (!program) return skip(`${analyser.programs.join(" or ")} was not found on PATH`);

  const { copies, missingDependency } = analyser;
  return withCopy(source, files, copies && ((file) => copies(file, source)), async (copy) => {
    const command = await analyser.command({ source, copy, files });
    if ("refusal" in command) return skip(command.refusal);
    const analyse = async (text: string): Promise<Report> => {
      copy.write(text);
      const { succeeded, timedOut, output } = await runProgram(program, command, LIMIT_MS, signal);
      if (timedOut) return { errors: [], breakdown: `${name} took over ${LIMIT_MS / 1000} seconds` };
      const isOurs = (file: string): boolean =>
        [source.path, copy.pathOf(source.path)].includes(path.resolve(command.cwd, file)) ||
        // Cargo's paths start at the top of its own workspace.
        (name === "cargo" && source.path.endsWith(path.sep + path.normalize(file)));
      const errors = readErrors(output, analyser, isOurs, copy.tidy);
      const complaint = copy.tidy(/^.*\berror\b.*/im.exec(output)?.[0] ?? output.trim().split("\n")[0] ?? "");
      return succeeded || errors.length > 0 ? { errors } : { errors, breakdown: unbuildable(complaint) };
    };

    const after = await analyse(candidate.text);
    if (after.breakdown) return skip(after.breakdown);
    const before = after.errors.length > 0 ? await analyse(source.text) : after;
    if (before.breakdown) return skip(before.breakdown);
    const { start, end } = candidate.lines;
    const isStubError = ({ line, message }: Problem): boolean =>
      start <= line && line < end && STUB_ERROR.test(message);
    const added = compare(before.errors, after.errors, candidate);
    const problems = after.errors.filter((error) => added.includes(error) || isStubError(error));
    const old = isCompiler ? after.errors.filter((error) => !problems.includes(error)) : [];
    const blocker = old.find(({ line, message }) => line === ELSEWHERE || missingDependency?.test(message));
    // An old error may have stopped the compiler short of the draft, so its silence proves nothing.
    const obstacle = blocker ?? (problems.length === 0 ? old[0] : undefined);
    if (obstacle) return skip(unbuildable(obstacle.message));

    const key = `${name} ${source.path}`;
    if (after.errors.length === 0 && !covered.has(key)) {
      const spoilt = await analyse(`${candidate.text}\n) (\n`);
      if (spoilt.errors.length === 0) {
        return skip(
          `${relativePath(source.root ?? path.dirname(source.path), source.path)} is not part of the build`,
        );
      }
      covered.add(key);
    }
    return {
      problems: problems.map((problem) =>
        problem.line === ELSEWHERE ? { ...problem, line: start } : problem,
      ),
      checked: [`${isCompiler ? "compiled" : "types"} with ${name}`],
      skipped: [],
    };
  });
}

function unbuildable(message: string): string {
  return `the project does not build without the draft either (${message.trim().slice(0, 200)})`;
}

function compare(before: Problem[], after: Problem[], candidate: Candidate): Problem[] {
  const earlier = new Set(before.map(({ message }) => message));
  const isHere = ({ line }: Problem): boolean => line !== ELSEWHERE;
  return [
    ...newProblems(before.filter(isHere), after.filter(isHere), candidate),
    ...after.filter((problem) => !isHere(problem) && !earlier.has(problem.message)),
  ];
}

function readErrors(
  output: string,
  { error, unknownName }: Analyser,
  isOurs: (file: string) => boolean,
  tidy: (text: string) => string,
): Problem[] {
  const errors = [...output.matchAll(error)].map(({ groups = {} }): Problem => {
    const { file = "", line, message: headline, detail = "" } = groups;
    const message = withoutSecrets(tidy(headline + detail)).replace(/\s+/g, " ");
    if (!isOurs(file)) return { kind: "type", message: `${tidy(file)}:${line}: ${message}`, line: ELSEWHERE };
    const symbol = unknownName.flatMap((pattern) => pattern.exec(message)?.slice(1) ?? []).find(Boolean);
    const found = { message, line: Number(line) - 1 };
    if (symbol) return { kind: "unknown-name", ...found, symbol };
    return { kind: SYNTAX_ERROR.test(message) ? "syntax" : "type", ...found };
  });
  // A file that is built for several targets has its errors reported for each.
  return [...new Map(errors.map((problem) => [`${problem.line} ${problem.message}`, problem])).values()];
}
