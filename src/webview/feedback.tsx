import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { MAX_WORDS_CHARACTERS } from "../engine/limits";
import { useActions } from "./host";
import { Button } from "./parts";
import type { RunView } from "./protocol";

export function Feedback({ view, shown }: { view: RunView; shown: number }): VNode {
  const { act, decide } = useActions();
  const [text, setText] = useState(view.unsent);
  const type = (typed: string): void => {
    setText(typed);
    act({ type: "unsent", text: typed });
  };
  const send = (): void => {
    if (!text.trim()) return;
    decide({ kind: "feedback", iteration: shown, text: text.trim() });
    // Feedback that is refused for its length stays in the box, to be shortened.
    if (text.length <= MAX_WORDS_CHARACTERS) type("");
  };
  return (
    <footer class="line">
      <textarea
        class="grow"
        aria-label="Feedback"
        placeholder="Ask for a change"
        rows={1}
        value={text}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
          event.preventDefault();
          send();
        }}
      />
      <Button disabled={!text.trim()} onClick={send}>
        Send
      </Button>
    </footer>
  );
}
