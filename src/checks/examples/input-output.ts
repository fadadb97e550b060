import { ARROW, concrete, leadingResult } from "./result";
import { addExample, type Session } from "./session";
import { firstLine, leadingOperand } from "./scan";
import { mentionsTarget } from "./scope";

interface Argument {
  name?: string;
  value: string;
}

const INPUT = /^(?:.*?[\s*])??(?:sample |example )?inputs?(?: \d+)?\**[ \t]*:\**\s*/i;
const OUTPUT = new RegExp(
  String.raw`^[\s,;/|*-]*?(?:${ARROW}\s*)?(?:(?:expected |sample )?(?:output|result)|expected|returns?)(?: \d+)?\**[ \t]*[:=]\**\s*|^\s*${ARROW}\s*`,
  "i",
);
const GIVEN = /^(?:.*?\b(?:for|given|with|when|if)(?: (?:the )?input)? +|[ \t]*)(?=\w+ *= *[^=\s])/i;
const THEN =
  /^(?:.*?\b(?:output|result|answer) (?:should be|must be|will be|is)|,?\s*(?:then |it |(?:the|this) function )?(?:should |must )?(?:returns?\b(?: =)?|(?=raise|throw))):? */i;
const PAIR =
  /^(?:.*?(?<cue>\be\.g\.|\bexamples?\b|\blike\b|\bsuch as\b)[:,]? *|[ \t]*(?:[-*•] +)?)(?=[-\d"'[{(])/i;

/** Reads "Input: … Output: …". */
export function readInputOutput(text: string, session: Session): number | undefined {
  const lead = INPUT.exec(text)?.[0];
  if (lead === undefined) return undefined;
  const end = readCase(text, lead.length, OUTPUT, session);
  const looksConcrete = /^(\w+ *= *)?[-\d"'[{(]/.test(text.slice(lead.length));
  if (end === undefined && looksConcrete)
    session.unread.push(lead.trim() + " " + firstLine(text.slice(lead.length)));
  return end;
}

/** Reads "For n = 3, the result should be 6". */
export function readGiven(text: string, session: Session): number | undefined {
  const lead = GIVEN.exec(text)?.[0];
  return lead === undefined ? undefined : readCase(text, lead.length, THEN, session);
}

/** Reads `"ab" -> "ba"`. Unless it is offered as an example, it may be a row of a table that the function uses. */
export function readPairs(text: string, session: Session): number | undefined {
  const lead = PAIR.exec(text);
  if (!lead || !(lead.groups?.cue ?? session.amongExamples)) return undefined;
  const arrow = new RegExp(String.raw`^ *(?:${ARROW}|becomes|gives) *`);
  let end: number | undefined;
  let from = lead[0].length;
  for (;;) {
    const next = readCase(text, from, arrow, session);
    if (next === undefined) return end;
    end = next;
    const gap = /^(?:[,;]| and) +/.exec(text.slice(next))?.[0];
    if (!gap) return end;
    from = next + gap.length;
  }
}

function readCase(text: string, from: number, link: RegExp, session: Session): number | undefined {
  const { values, end } = leadingArguments(text, from, session);
  const joint = link.exec(text.slice(end))?.[0];
  const call = joint === undefined ? undefined : callWith(values, session);
  if (joint === undefined || call === undefined) return undefined;
  const result = leadingResult(text.slice(end + joint.length), session);
  if (!result) return undefined;
  addExample(call, result.expected, session);
  return end + joint.length + result.end;
}

function leadingArguments(text: string, from: number, session: Session): { values: Argument[]; end: number } {
  const values: Argument[] = [];
  let end = from;
  for (;;) {
    const gap = values.length === 0 ? /^`?/ : /^`?(?:,? and +|[,;]\s*|[ \t]*\n\s*)`?/;
    const start = gap.exec(text.slice(end))?.[0];
    if (start === undefined || (values.length > 0 && OUTPUT.test(text.slice(end)))) break;
    const [label = "", name] = /^(\w+) *[=:] */.exec(text.slice(end + start.length)) ?? [];
    const at = end + start.length + label.length;
    const written = leadingOperand(text.slice(at), session.scope.python);
    const value = concrete(written, "call", session);
    if (!value || mentionsTarget(value, session.scope) || /^(return|if|for)$/.test(name ?? written)) break;
    values.push({ name, value });
    end = at + written.length;
  }
  return { values, end: end + (text[end] === "`" ? 1 : 0) };
}

/** Undefined when the values do not fit the parameters. */
function callWith(values: Argument[], { scope }: Session): string | undefined {
  const { callee, parameters, python, isStatic } = scope;
  if (values.length === 0 || (callee.owner && !isStatic)) return undefined;
  const name = [callee.owner, callee.name].filter(Boolean).join(".");
  const call = (list: string[]): string => `${name}(${list.join(", ")})`;
  if (!parameters) return call(values.map(({ value }) => value));

  const named = parameters.map((parameter) => values.find((value) => value.name === parameter.name)?.value);
  const matches = named.filter((value) => value !== undefined).length;
  if (matches < values.length) {
    // Labels of the writer's own go by position, unless one of them names another position.
    const isMisplaced = named.some((value, index) => value !== undefined && value !== values[index]?.value);
    const fits =
      values.length <= parameters.length && parameters.slice(values.length).every(({ optional }) => optional);
    return fits && !isMisplaced ? call(values.map(({ value }) => value)) : undefined;
  }
  if (parameters.some(({ optional }, index) => !optional && named[index] === undefined)) return undefined;
  const given = named.slice(0, named.findLastIndex((value) => value !== undefined) + 1);
  if (!python || !given.includes(undefined)) return call(given.map((value) => value ?? "undefined"));
  return call(values.map((argument) => `${argument.name}=${argument.value}`));
}
