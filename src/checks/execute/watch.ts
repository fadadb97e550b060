import type { Callee } from "../../engine/ports/checks";
import { childrenOf } from "../../languages/language";
import { nodesOfType } from "../../languages/nodes";
import type { Syntax } from "../../languages/syntax";
import type { Parameter } from "../../languages/outline-types";

export interface Watched {
  expression: string;
  watches: number;
  /** A literal argument is not of its parameter's type. */
  isMistyped: boolean;
}

/** For each plain type, the literals that fit it. Of any other type, nothing is known. */
const FITTING: [type: RegExp, literal: RegExp][] = [
  [/^(int|float|number)$/, /^(integer|float|number|true|false)$/],
  [/^(str|string)$/, /string$/],
  [/^([lL]ist(\[[^|]*\])?|\w+\[\]|Array<[^|]*>)$/, /^(list|array)$/],
  [/^([dD]ict(\[[^|]*\])?|Record<[^|]*>)$/, /^(dictionary|object)$/],
];
const LITERAL =
  /^(integer|float|number|true|false|(template_)?string|list|array|dictionary|object|none|null|undefined)$/;

/**
 * Wraps the receiver and the arguments of the call to `callee` in `__watch__(label, value)`. The sandbox
 * then sees what the call changed, and whether an error came before the call began.
 */
export function watchArguments(
  syntax: Syntax,
  written: string,
  callee: Callee,
  parameters: Parameter[],
): Watched {
  const expression = written.trim().replace(/;+$/, "");
  const spans = syntax.read(expression, (root) => {
    const calls = nodesOfType(root, ["call", "call_expression", "new_expression"]).map((node) => ({
      called: node.childForFieldName("function") ?? node.childForFieldName("constructor"),
      list: node.childForFieldName("arguments"),
    }));
    const call =
      calls.find(({ called }) => called?.text.split(".").at(-1) === callee.name) ??
      calls.find(({ called }) => called?.text === callee.owner);
    if (!call?.list || !/^argument/.test(call.list.type)) return [];
    const receiver = call.called?.childForFieldName("object");
    const values = childrenOf(call.list)
      .filter(({ type }) => !/splat|spread/.test(type))
      .map((node, index) =>
        node.type === "keyword_argument"
          ? { node: node.childForFieldName("value") ?? node, label: node.childForFieldName("name")?.text }
          : { node, label: parameters[index]?.name ?? `argument ${index + 1}` },
      );
    const self = syntax.language.id === "python" ? "self" : "this";
    return [...(receiver ? [{ node: receiver, label: self }] : []), ...values].map(({ node, label }) => ({
      from: node.startIndex,
      to: node.endIndex,
      label: node.type === "identifier" ? node.text : label,
      isMistyped: !fits(
        node.type,
        parameters.find(({ name }) => name === label),
      ),
    }));
  });
  return {
    watches: spans.length,
    isMistyped: spans.some(({ isMistyped }) => isMistyped),
    expression: spans.reduceRight(
      (text, { from, to, label }) =>
        `${text.slice(0, from)}__watch__(${JSON.stringify(label)}, ${text.slice(from, to)})${text.slice(to)}`,
      expression,
    ),
  };
}

function fits(argument: string, { type: declared = "", optional }: Partial<Parameter> = {}): boolean {
  // Nothing says that a bare parameter takes a null, and most code rightly crashes on one.
  if (!declared && !optional && /^(none|null|undefined)$/.test(argument)) return false;
  const fitting = FITTING.find(([type]) => type.test(declared))?.[1];
  return !fitting || !LITERAL.test(argument) || fitting.test(argument);
}
