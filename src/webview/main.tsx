import { render } from "preact";
import type { Activity } from "../engine/api";
import { App } from "./app";
import { host } from "./host";
import type { Snapshot, ToPage } from "./protocol";

let snapshot: Snapshot = { open: [] };
let activity: Activity | undefined;

function paint(): void {
  render(<App snapshot={snapshot} activity={activity} />, document.body);
}

window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
  if (data.type === "snapshot") snapshot = data.snapshot;
  else activity = data.activity;
  paint();
});

// The editor hides a page until it has loaded, so the syntax colours are asked for only then.
const { nonce, dataset } = document.currentScript as HTMLScriptElement;
const grammars = Object.assign(document.createElement("script"), {
  nonce,
  src: dataset.grammars,
  onload: paint,
});
window.addEventListener("load", () => requestIdleCallback(() => document.head.append(grammars)));

const page = document.documentElement;
page.addEventListener("pointerenter", () => host.postMessage({ type: "pointer", inside: true }));
page.addEventListener("pointerleave", () => host.postMessage({ type: "pointer", inside: false }));

paint();
host.postMessage({ type: "ready" });
