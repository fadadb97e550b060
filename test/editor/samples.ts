export const STUB = `def double(n):
    """Twice n.

    >>> double(4)
    8
    """
    pass
`;

export const DONE = STUB.replace("pass", "return n * 2");

export function reply(code: string, language = "python"): string {
  return `\`\`\`${language}\n${code}\n\`\`\``;
}

export const RIGHT = reply("def double(n):\n    return n * 2");
export const WRONG = reply("def double(n):\n    return n + 2");
