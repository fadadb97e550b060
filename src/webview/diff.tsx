import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { draftLines, textWith } from "../engine/draft-text";
import type { Draft, Finding } from "../engine/run";
import { contains, type LineRange } from "../lines";
import { type Token, tokenise, Tokens } from "./highlight";
import { useActions } from "./host";
import { Button, Icon, Section } from "./parts";
import type { RunView } from "./protocol";
import { type Row, rowsBetween, stretchesOf, withoutHunk } from "./rows";
import { draftName } from "./words";

const SIGNS = { same: " ", added: "+", removed: "−" };

export function Changes({ view, shown, draft }: { view: RunView; shown: number; draft: Draft }): VNode {
  const { act, decide } = useActions();
  const { run } = view;
  const { parent, review } = run.iterations[shown] ?? {};
  const previous = parent ?? run.iterations.findLastIndex((it, index) => index < shown && it.draft);
  const previousDraft = run.iterations[previous]?.draft;
  const against = view.base === "previous" ? previousDraft : undefined;
  const lines = draftLines(run, draft);
  const { rows, stretches } = useMemo(() => {
    const old = {
      text: against ? textWith(run, against) : run.source.text,
      lines: against ? draftLines(run, against) : run.target.lines,
    };
    const rows = rowsBetween(old.text, textWith(run, draft));
    const colour = colours(rows, old.lines, lines, run.source.language);
    return {
      rows,
      stretches: stretchesOf(rows, lines).map((stretch) =>
        stretch.map((row) => ({ row, tokens: colour(row) })),
      ),
    };
  }, [run.id, JSON.stringify([draft, against])]);
  const hasSeveralHunks = rows.some(({ hunk }) => hunk === 1);
  const findingsAt = ({ kind, line }: Row): VNode[] =>
    (review?.findings ?? []).flatMap((finding, index) => {
      const pinned = Math.min(lines.start + Math.max(finding.line, 1), lines.end) - 1;
      return kind === "removed" || finding.dismissed || pinned !== line ? (
        []
      ) : (
        <Pinned finding={finding} index={index} shown={shown} />
      );
    });
  const basePicker = previousDraft && (
    <select
      aria-label="Compare with"
      value={view.base}
      onChange={(event) => act({ type: "base", base: event.currentTarget.value as RunView["base"] })}
    >
      <option value="original">Against the original</option>
      <option value="previous">Against {draftName(previous)}</option>
    </select>
  );
  return (
    <Section title="Changes" tools={basePicker}>
      {rows.every(({ kind }) => kind === "same") && <p class="muted">Nothing changes.</p>}
      <div class="diff">
        {stretches.map((stretch) => (
          <div class="stretch">
            {stretch.map(({ row, tokens }, index) => {
              const { kind, hunk } = row;
              const Text = kind === "added" ? "ins" : kind === "removed" ? "del" : "span";
              const startsHunk = hunk !== undefined && stretch[index - 1]?.row.hunk !== hunk;
              return (
                <>
                  <div class={`diff-row ${kind}`}>
                    <span class="gutter">{`${kind === "removed" ? "" : row.line + 1} ${SIGNS[kind]}`}</span>
                    <Text class="text">
                      <Tokens tokens={tokens} />
                    </Text>
                    {startsHunk && hasSeveralHunks && (
                      <Button
                        kind="icon"
                        icon="discard"
                        label={`Drop change ${hunk + 1}`}
                        onClick={() =>
                          decide({ kind: "edit", iteration: shown, text: withoutHunk(rows, hunk) })
                        }
                      />
                    )}
                  </div>
                  {findingsAt(row)}
                </>
              );
            })}
          </div>
        ))}
      </div>
    </Section>
  );
}

function Pinned({ finding, index, shown }: { finding: Finding; index: number; shown: number }): VNode {
  const { decide } = useActions();
  const isFact = finding.by === "check";
  return (
    <div class="finding">
      <Icon name={isFact ? "error" : "comment"} tone={isFact ? "failed" : "info"} />
      <p class="grow">
        {finding.message}{" "}
        <span class="muted">
          {isFact ? "Found by a check" : "The model's opinion"}, {finding.category}
        </span>
      </p>
      <Button
        kind="link"
        hint="Ask for a draft that deals with this"
        onClick={() => decide({ kind: "feedback", iteration: shown, text: finding.message })}
      >
        Apply
      </Button>
      {!isFact && (
        <Button
          kind="link"
          onClick={() => decide({ kind: "dismiss-finding", iteration: shown, finding: index })}
        >
          Dismiss
        </Button>
      )}
    </div>
  );
}

/** Colours each side's target as a whole, for its strings and comments of several lines, and other rows alone. */
function colours(rows: Row[], old: LineRange, now: LineRange, language: string): (row: Row) => Token[] {
  const side = (without: Row["kind"], lines: LineRange): { lines: LineRange; tokens: Token[][] } => {
    const target = rows.filter(({ kind }) => kind !== without).slice(lines.start, lines.end);
    return { lines, tokens: tokenise(target.map(({ text }) => text).join("\n"), language) };
  };
  const [before, after] = [side("added", old), side("removed", now)];
  return ({ kind, line, text, changed }) => {
    const { lines, tokens } = kind === "removed" ? before : after;
    const isInside = contains(lines, { start: line, end: line + 1 });
    const coloured = (isInside ? tokens[line - lines.start] : tokenise(text, language)[0]) ?? [];
    return changed ? withWordMarks(coloured, changed) : coloured;
  };
}

function withWordMarks(tokens: Token[], changed: boolean[]): Token[] {
  const marked: Token[] = [];
  let offset = 0;
  for (const token of tokens) {
    for (const character of token.text) {
      const style = changed[offset] ? `${token.class} word` : token.class;
      const last = marked.at(-1);
      if (last?.class === style) last.text += character;
      else marked.push({ text: character, class: style });
      offset += character.length;
    }
  }
  return marked;
}
