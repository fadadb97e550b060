import { randomUUID } from "node:crypto";
import { type LineEdit, type LineRange, normalise, sliceLines } from "../lines";
import type { Request } from "./api";
import { editsFor } from "./draft-text";
import { importSlotOf, missingImports } from "./edit/imports";
import { syntaxOf } from "./edit/site";
import {
  MAX_FILE_CHARACTERS,
  MAX_TARGET_CHARACTERS,
  MAX_WORDS_CHARACTERS,
  refuseBadSettings,
  refuseOver,
} from "./limits";
import type { Checks } from "./ports/checks";
import type { Project, Source } from "./ports/project";
import { type Draft, type Run, RUN_VERSION, type Target } from "./run";
import { stubsCalleesFirst } from "./stubs";
import { declarationTarget, findTarget } from "./target";
import { withCodeToChange } from "./unchanged";
import { withUsersExamples } from "./users-examples";

export async function openRun(request: Request, project: Project, checks: Checks): Promise<Run> {
  const { instruction, settings } = request;
  refuseBadSettings(settings);
  refuseOver(MAX_WORDS_CHARACTERS, "The instruction", instruction, "Shorten it.");
  const source = readable(request.source);
  const target = await locate(source, request.selection);
  const run = await withCodeToChange({
    version: RUN_VERSION,
    id: randomUUID(),
    startedAt: new Date().toISOString(),
    source,
    target,
    instruction: normalise(instruction).trim(),
    settings,
    context: await project.gather(source, target.lines, instruction),
    lookups: [],
    examples: [],
    unreadExamples: [],
    feedback: [],
    iterations: [],
    round: { start: 0 },
    next: { node: "generate" },
    status: "running",
  });
  return target.callee ? withUsersExamples(run, target.callee, { project, checks }) : run;
}

export async function locate(saved: Source, selection: LineRange): Promise<Target> {
  const source = readable(saved);
  const syntax = await syntaxOf(source);
  const target = findTarget(source.text, selection, syntax?.outline(source.text));
  refuseOver(
    MAX_TARGET_CHARACTERS,
    "The selection",
    sliceLines(source.text, target.lines),
    "Select one function at a time.",
  );
  return { ...target, importSlot: syntax && importSlotOf(syntax, source.text, target.lines) };
}

export async function listStubs(saved: Source): Promise<Target[]> {
  const source = readable(saved);
  const outline = (await syntaxOf(source))?.outline(source.text);
  return outline ? stubsCalleesFirst(source.text, outline).map(declarationTarget) : [];
}

export async function place(saved: Source, lines: LineRange, draft: Draft): Promise<LineEdit[]> {
  const syntax = draft.imports.length > 0 ? await syntaxOf(saved) : undefined;
  if (!syntax) return editsFor({ lines }, draft);
  const text = normalise(saved.text);
  const imports = missingImports(syntax, syntax.outline(text), draft.imports);
  return editsFor({ lines, importSlot: importSlotOf(syntax, text, lines) }, { ...draft, imports });
}

function readable(source: Source): Source {
  refuseOver(MAX_FILE_CHARACTERS, "The file", source.text, "Move the code to a smaller file.");
  return { ...source, text: normalise(source.text) };
}
