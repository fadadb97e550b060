import type { Call, Expectation } from "../../engine/ports/checks";
import type { Code } from "./code";
import { mentionsTarget, type Scope } from "./scope";

/** What has been read of one text so far. */
export interface Session {
  scope: Scope;
  steps: Step[];
  /** For each name that the set-up has bound, the step that bound it last. */
  bindings: Map<string, Step>;
  examples: (Call & { expected: Expectation })[];
  unread: string[];
  /** The lines now being read are offered as examples: by a heading, or by being an instruction. */
  amongExamples: boolean;
}

/** Reads one form at the start of `text`, and returns how much it used. Undefined if the form is not there. */
export type Reader = (text: string, session: Session) => number | undefined;

interface Step {
  source: string;
  isImport: boolean;
  /** The steps that bound the names which this one reads. */
  needs: Step[];
  /** It may matter to any later example, as `random.seed(1)` does. */
  isAmbient: boolean;
  /** The target made or was handed the values that this step bound. */
  showsTarget: boolean;
}

const CONSTANTS = /^(undefined|NaN|Infinity|Ellipsis|NotImplemented)$/;
const BUILT_IN_ARGUMENTS =
  /^(int|float|str|bool|list|dict|set|tuple|len|abs|min|max|sum|Number|String|Boolean|parseInt|parseFloat|\w*Error)$/;

/** Names that stand for no value here, as `n` in a formula. */
export function freeNames(code: Code, role: "call" | "result", { scope, bindings }: Session): string[] {
  return [...code.variables].filter((name) => {
    if (code.binds.has(name) || bindings.has(name) || CONSTANTS.test(name)) return false;
    if (scope.parameters?.some((parameter) => parameter.name === name)) return true;
    return !scope.globals.has(name) && !(role === "call" && BUILT_IN_ARGUMENTS.test(name));
  });
}

/** Whether the code's value says something of the target, directly or through the set-up. */
export function showsTarget(source: string, code: Code, session: Session): boolean {
  return mentionsTarget(source, session.scope) || needsOf(code, session).some((step) => step.showsTarget);
}

export function usesSetup(code: Code, session: Session): boolean {
  return needsOf(code, session).some(({ isImport }) => !isImport);
}

/** Keeps a statement for the examples after it. */
export function addStep(source: string, code: Code, session: Session): void {
  const { scope, bindings } = session;
  // Importing or declaring the target would put something else in the draft's place.
  if (code.defines.has(scope.callee.owner ?? scope.callee.name)) return;
  if (code.isImport && code.defines.has(scope.moduleName)) return;
  const needs = needsOf(code, session);
  const step: Step = {
    source,
    needs,
    isImport: code.isImport,
    isAmbient: code.isImport
      ? source.includes("*")
      : code.defines.size === 0 && needs.every(({ isImport }) => isImport),
    showsTarget: !code.isImport && showsTarget(source, code, session),
  };
  for (const needed of needs) needed.showsTarget ||= step.showsTarget && !needed.isImport;
  for (const name of code.defines) bindings.set(name, step);
  session.steps.push(step);
}

/** Records an example, with those of the earlier steps that can bear on it. */
export function addExample(expression: string, expected: Expectation, session: Session): void {
  const code = session.scope.parse(expression);
  const result = expected.kind === "value" ? session.scope.parse(`(${expected.text}\n)`) : undefined;
  const needs = [code, result].flatMap((part) => (part ? needsOf(part, session) : []));
  const setup = setupFor(needs, session);
  session.examples.push({ ...(setup && { setup }), expression, expected });
  if (!code || expected.kind === "raises") return;
  const leavesState = session.scope.keepsState || usesSetup(code, session);
  if (leavesState) addStep(expression, code, session);
}

function needsOf(code: Code, { bindings }: Session): Step[] {
  return [...code.reads].flatMap((name) => bindings.get(name) ?? []);
}

function setupFor(needs: Step[], session: Session): string {
  const kept = new Set([...needs, ...session.steps.filter(({ isAmbient }) => isAmbient)]);
  // A step that was handed a value may have changed it. The set grows while it is walked.
  for (const step of kept) {
    const users = step.isImport ? [] : session.steps.filter((other) => other.needs.includes(step));
    for (const other of [...step.needs, ...users]) kept.add(other);
  }
  return session.steps
    .filter((step) => kept.has(step))
    .map(({ source }) => (session.scope.python || /[;}]$/.test(source) ? source : `${source};`))
    .join("\n");
}
