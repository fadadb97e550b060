import { createChecks } from "./checks";
import type { Engine, Listener } from "./engine/api";
import { createEngine } from "./engine/engine";
import type { EditorServices } from "./engine/ports/project";
import { createModel } from "./model";
import { createProject } from "./project";
import { createProjectFiles } from "./project/files";

export interface Surroundings {
  listener: Listener;
  editor?: EditorServices;
  /** Gets requests and timings, never code. */
  log?: (line: string) => void;
}

/** The engine on the real model, project and checks. The editor and the terminal both start here. */
export function assembleEngine({
  listener,
  editor,
  log,
}: Surroundings): Engine & { dispose(): Promise<void> } {
  const files = createProjectFiles(editor);
  const checks = createChecks(files);
  const ports = {
    checks,
    project: createProject(files, editor),
    modelFor: (server) => createModel(server, log),
  } satisfies Parameters<typeof createEngine>[0];
  const { stopAll, ...engine } = createEngine(ports, listener);
  return {
    ...engine,
    async dispose() {
      stopAll();
      await checks.dispose();
    },
  };
}
