import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { draftLines, textWith } from "../engine/draft-text";
import type { Draft, Finding } from "../engine/run";
import { colours } from "./colours";
import { Tokens } from "./highlight";
import { useActions } from "./host";
import { Button, Icon, Section } from "./parts";
import type { RunView } from "./protocol";
import { rowsBetween, stretchesOf, withoutHunk } from "./rows";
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
  const { rows, colour } = useMemo(() => {
    const rows = rowsBetween(against ? textWith(run, against) : run.source.text, textWith(run, draft));
    const old = against ? draftLines(run, against) : run.target.lines;
    return { rows, colour: colours(rows, old, lines, run.source.language) };
  }, [JSON.stringify([draft, against]), window.hljs]);
  const findings = (review?.findings ?? [])
    .map((finding, index) => ({
      finding,
      index,
      line: Math.min(lines.start + Math.max(finding.line, 1), lines.end) - 1,
    }))
    .filter(({ finding }) => !finding.dismissed);
  const stretches = stretchesOf(rows, [lines.start, ...findings.map(({ line }) => line)]);
  const hasSeveralHunks = rows.some(({ hunk }) => hunk === 1);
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
            {stretch.map((row, index) => {
              const { kind, hunk } = row;
              const Text = kind === "added" ? "ins" : kind === "removed" ? "del" : "span";
              const startsHunk = hunk !== undefined && stretch[index - 1]?.hunk !== hunk;
              return (
                <>
                  <div class={`diff-row ${kind}`}>
                    <span class="gutter">{`${kind === "removed" ? "" : row.line + 1} ${SIGNS[kind]}`}</span>
                    <Text class="text">
                      <Tokens tokens={colour(row)} />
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
                  {findings.map(
                    ({ line, ...pinned }) =>
                      kind !== "removed" && line === row.line && <Pinned {...pinned} shown={shown} />,
                  )}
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
        onClick={() => decide({ kind: "apply-finding", iteration: shown, finding: index })}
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
