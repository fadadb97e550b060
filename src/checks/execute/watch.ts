import type { Callee } from "../../engine/ports/checks";
import { COMMENTS, nodesOfType } from "../../languages/nodes";
import type { Syntax } from "../../languages/syntax";
import { childrenOf } from "./names";

export interface Watched {
  expression: string;
  watches: number;
}

/**
 * Wraps the receiver and the arguments of the call to `callee` in `__watch__(label, value)`. The sandbox
 * then sees what the call changed, and whether an error came before the call began.
 */
export function watchArguments(syntax: Syntax, written: string, callee: Callee, parameters: string[]): Watched {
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
      .filter(({ type }) => !COMMENTS.includes(type) && !/splat|spread/.test(type))
      .map((node, index) =>
        node.type === "keyword_argument"
          ? { node: node.childForFieldName("value") ?? node, label: node.childForFieldName("name")?.text }
          : { node, label: parameters[index] ?? `argument ${index + 1}` },
      );
    const self = syntax.language.id === "python" ? "self" : "this";
    return [...(receiver ? [{ node: receiver, label: self }] : []), ...values].map(({ node, label }) => ({
      from: node.startIndex,
      to: node.endIndex,
      label: node.type === "identifier" ? node.text : label,
    }));
  });
  return {
    watches: spans.length,
    expression: spans.reduceRight(
      (text, { from, to, label }) =>
        `${text.slice(0, from)}__watch__(${JSON.stringify(label)}, ${text.slice(from, to)})${text.slice(to)}`,
      expression,
    ),
  };
}
