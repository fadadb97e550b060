import type { HLJSApi } from "highlight.js";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";

declare global {
  interface Window {
    /** Missing until grammars.ts has loaded. */
    hljs?: HLJSApi;
  }
}

export interface Token {
  text: string;
  class: string;
}

const GRAMMARS: Record<string, string> = {
  typescriptreact: "tsx",
  javascriptreact: "jsx",
  shellscript: "bash",
};

export function Code({ text, language }: { text: string; language: string }): VNode {
  const lines = useMemo(() => tokenise(text, language), [text, language, window.hljs]);
  return (
    <pre class="code">
      {lines.map((tokens) => (
        <>
          <Tokens tokens={tokens} />
          {"\n"}
        </>
      ))}
    </pre>
  );
}

export function Tokens({ tokens }: { tokens: Token[] }): VNode {
  return (
    <>{tokens.map((token) => (token.class ? <span class={token.class}>{token.text}</span> : token.text))}</>
  );
}

/** The tokens of each line. They are plain text, so the page never sets any markup that it did not write. */
export function tokenise(text: string, language: string): Token[][] {
  const grammar = GRAMMARS[language] ?? language;
  const { hljs } = window;
  if (!hljs?.getLanguage(grammar)) return text.split("\n").map((line) => [{ text: line, class: "" }]);
  const { value } = hljs.highlight(text, { language: grammar });
  const template = Object.assign(document.createElement("template"), { innerHTML: value });
  const walker = document.createTreeWalker(template.content, NodeFilter.SHOW_TEXT);
  const lines: Token[][] = [[]];
  while (walker.nextNode()) {
    const { textContent, parentElement } = walker.currentNode;
    for (const [index, part] of (textContent ?? "").split("\n").entries()) {
      if (index > 0) lines.push([]);
      if (part) lines.at(-1)?.push({ text: part, class: parentElement?.className ?? "" });
    }
  }
  return lines;
}
