const HEADING =
  /^(for )?(examples?|e\.g\.?)( ?#?\d+)?\s*[:,.]?\s*$|^(for )?examples?( ?#?\d+)?\s*[:,]|for example \w+\(/i;
const LABELLED = /^(>>>|assert |(input|output|explanation)\s*:|(for|if) \w+ ?= ?[["'\d-]|\w+ = \[[\d\]])/i;
const CALL_WITH_RESULT = /\w ?\(\s*[-\d"'[{(].*\)\W*(=|->|➞|#|\/\/|(should |will )?returns?\b)/;
const SECTION = /^(notes?|constraints?|constrain|restrictions?|variables)\b/i;
const SENTENCE = /^[A-Z][a-z]*( [A-Za-z,'-]+){5}[^\d[\]"=]*$/;
const CODE = /^(def|function|const) \w+( = )?\(.*[:{]$/;
const DELIMITER = /^\s*(?:"""|'''|\/\*+)|(?:"""|'''|\*\/)\s*$/g;

/** A stub's head without the examples in its doc comment, or the lines that explain them. */
export function withoutExamples(head: string): string {
  let inExample = false;
  const lines = head.split("\n").flatMap((line) => {
    const words = line
      .replace(DELIMITER, "")
      .replace(/^\s*(\/\/|\*)/, "")
      .trim();
    if (CODE.test(line)) return [line];
    if ([HEADING, LABELLED, CALL_WITH_RESULT].some((pattern) => pattern.test(words))) inExample = true;
    else if (SECTION.test(words) || SENTENCE.test(words)) inExample = false;
    if (!inExample) return [line];
    const delimiters = line.match(DELIMITER)?.join("").trim();
    return delimiters ? [`${/^\s*/.exec(line)?.[0]}${delimiters}`] : [];
  });
  return `${lines.join("\n").trimEnd()}\n`;
}
