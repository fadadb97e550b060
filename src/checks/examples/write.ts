import type { Example, Expectation } from "../../engine/ports/checks";
import { splitAt } from "./scan";

interface Shown {
  setup: string[];
  expression: string;
  expected: Expectation;
}

/**
 * Examples as doctests or `@example` tags, without comment markers or indentation. Python's lines are
 * escaped for an ordinary docstring, unless `raw` says that they go into a raw one or a comment.
 */
export function exampleLines(language: string, examples: Example[], raw = false): string[] {
  const python = language === "python";
  const lines = examples
    .flatMap((example) => shownBy(example, python))
    .flatMap(python ? doctest : exampleTag);
  if (!python) return lines.map((line) => line.replaceAll("*/", "*\\/"));
  return raw ? lines : lines.map((line) => line.replaceAll("\\", "\\\\").replaceAll('"""', '\\"\\"\\"'));
}

/** A change is shown by looking at what changed, which needs a name from the set-up. */
function shownBy({ setup = "", expression, expected }: Example, python: boolean): Shown[] {
  const steps = setup.split("\n").filter((line) => line.trim() !== "");
  if (expected.kind !== "changes") return [{ setup: steps, expression, expected }];
  const names = new Set(setup.match(/[\w$]+(?= *=)/g));
  return splitAt(/^[;,\n]$/, expected.text, python).flatMap((change): Shown[] => {
    const [, place = "", root = "", text = ""] = /^(([\w$]+).*?) = ([^]+)$/.exec(change) ?? [];
    const called = [...steps, python ? expression : `${expression};`];
    return names.has(root) ? [{ setup: called, expression: place, expected: { kind: "value", text } }] : [];
  });
}

function doctest({ setup, expression, expected }: Shown): string[] {
  const prompted = (lines: string[]): string[] =>
    lines.map((line) => `${/^([\s)\]}]|(else|elif|except|finally)\b)/.test(line) ? "..." : ">>>"} ${line}`);
  const asked = (source: string): string[] => [...prompted(setup), ...prompted(source.split("\n"))];
  if (expected.kind === "raises") {
    const traceback = ["Traceback (most recent call last):", "    ...", expected.text || "Exception"];
    const directive = expected.text.includes(":") ? "" : "  # doctest: +IGNORE_EXCEPTION_DETAIL";
    return [...asked(expression + directive), ...traceback];
  }
  // Doctest shows nothing for None, and compares spellings: it knows neither double quotes nor a set's order.
  if (expected.text === "None") return [...asked(`${expression} is None`), "True"];
  if (/^"|[[({,:] ?"|\{[^:]+\}|^\w+\(/.test(expected.text)) {
    return [...asked(`${expression} == ${expected.text}`), "True"];
  }
  return [...asked(expression), ...expected.text.split("\n")];
}

function exampleTag({ setup, expression, expected }: Shown): string[] {
  const [type = "", ...message] = expected.text.split(": ");
  const error = message.length > 0 ? `${type}(${JSON.stringify(message.join(": "))})` : type;
  const result =
    expected.kind === "raises" ? `throws ${error}`.trim() : `=> ${expected.text.replaceAll("\n", "\n// ")}`;
  const lines = [...setup, ...`${expression} // ${result}`.split("\n")];
  return lines.length === 1 ? [`@example ${lines.join("")}`] : ["@example", ...lines];
}
