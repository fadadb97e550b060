import type { Declaration, Outline } from "../../src/languages/outline-types";
import { applyEdits, type LineRange, sliceLines } from "../../src/lines";
import { type Job, outlineIn, PLACEHOLDER } from "../tasks/task";

/**
 * Puts a baseline's reply in the file, more forgivingly than the tools that it stands for. It keeps the function,
 * new helpers and new imports; drops prose, demo calls and restated neighbours; and mends a changed name, the
 * indentation and a missing signature.
 */
export async function placeReply(job: Job, reply: string): Promise<string> {
  const { source, selection, callee } = job;
  const block = dedent(codeBlock(reply, callee.name));
  // Outside a class, a TypeScript method does not parse.
  const isBareMethod = callee.owner && source.language !== "python" && !/^(export )?class /m.test(block);
  const code = isBareMethod ? `class ${callee.owner} {\n${block}\n}` : block;
  const written = await outlineIn(source.language, code);
  const file = await outlineIn(source.language, source.text);
  const isNew = ({ name }: Declaration): boolean => !file.declarations.some((known) => known.name === name);
  const functions = written.declarations.filter(({ kind }) => kind === "function");
  const target =
    functions.find(({ name }) => name === callee.name) ??
    (/^return\b/m.test(block) ? undefined : functions.findLast((found) => !found.parent && isNew(found)));
  if (!target) return withBody(job, block);

  const helpers = written.declarations.filter(
    (found) =>
      found !== target && isNew(found) && !(found.kind === "variable" && found.uses.has(target.name)),
  );
  const rename = (text: string): string =>
    text.replaceAll(
      new RegExp(`(?<![\\w.])${target.name.replaceAll("$", "\\$")}(?=\\(| =)`, "g"),
      callee.name,
    );
  const linesOf = ({ lines }: { lines: LineRange }): string[] =>
    dedent(rename(sliceLines(code, lines))).split("\n");
  const siblings = helpers.filter(({ parent }) => parent && parent === target.parent);
  const topLevel = [
    ...newImports(written, file),
    ...helpers.filter(({ parent }) => !parent).flatMap(linesOf),
  ];
  const owner = file.declarations.find(({ name, parent }) => name === callee.owner && !parent);
  const top = owner?.docStart ?? selection.start;
  const margin = /^[ \t]*/.exec(sliceLines(source.text, selection))?.[0] ?? "";
  const decorators = sliceLines(source.text, selection)
    .split("\n")
    .filter((line) => line.startsWith(`${margin}@`) && !linesOf(target).includes(line.trim()));
  const lines = [...siblings.flatMap(linesOf), ...decorators.map((line) => line.trim()), ...linesOf(target)];
  if (isExported(job) && !lines[0]?.startsWith("export ")) lines[0] = `export ${lines[0]}`;
  return applyEdits(source.text, [
    { start: top, end: top, lines: topLevel },
    { ...selection, lines: lines.map((line) => margin + line) },
  ]);
}

/** The first block that names the function, else the first block, else everything. */
function codeBlock(reply: string, name: string): string {
  const blocks = [...reply.matchAll(/^[ \t]*```.*\n([^]*?)(?:^[ \t]*```[ \t]*$|(?![^]))/gm)].map(
    (match) => match[1] ?? "",
  );
  return blocks.find((block) => block.includes(name)) ?? blocks[0] ?? reply;
}

function withBody({ source, selection }: Job, body: string): string {
  const lines = source.text.split("\n");
  const start = lines.findLastIndex(
    (line, index) => index < selection.end && line.trim() === PLACEHOLDER[source.language],
  );
  const margin = /^\s*/.exec(lines[start] ?? "")?.[0] ?? "";
  return applyEdits(source.text, [
    { start, end: start + 1, lines: body.split("\n").map((line) => margin + line) },
  ]);
}

function newImports(written: Outline, file: Outline): string[] {
  const bound = new Set(file.imports.flatMap(({ bindings }) => bindings.map(({ local }) => local)));
  return written.imports
    .filter(
      ({ module, bindings }) => module !== "__future__" && bindings.some(({ local }) => !bound.has(local)),
    )
    .map(({ text }) => text);
}

function isExported({ source, selection }: Job): boolean {
  return /^export /m.test(sliceLines(source.text, selection));
}

/** Takes the first line's indentation off every line. */
function dedent(text: string): string {
  const trimmed = text.replace(/^\s*\n/, "").trimEnd();
  const margin = /^[ \t]*/.exec(trimmed)?.[0].length ?? 0;
  return trimmed.replace(new RegExp(`^[ \\t]{0,${margin}}`, "gm"), "");
}
