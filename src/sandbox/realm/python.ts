import "./globals";
import "./shell";
import { loadPyodide, type Lockfile } from "pyodide";
import lock from "pyodide/pyodide-lock.json";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { TextDecoder } from "../text-codec";
import { assets, type Host, installEntry, type Interpreter } from "./entry";

/** The parts of Emscripten's module that Pyodide's own types leave out. */
interface Emscripten {
  HEAPU8: Uint8Array;
  FS: Record<string, unknown> & { ErrnoError: new (code: number) => Error };
  _sbrk(increment: number): number;
  _PyRun_SimpleString(code: number): number;
  stringToNewUTF8(text: string): number;
  stackSave(): number;
  stackRestore(pointer: number): void;
}

const HARNESS = "/harness/_redraft";
const READ_ONLY_FILE_SYSTEM = 69;
const FILE_CHANGES = ["mknod", "symlink", "rename", "rmdir", "unlink", "chdir", "doChmod", "doTruncate"];

installEntry(["pyodide.asm.wasm", "python_stdlib.zip", "python-harness.json"], startPython);

async function startPython(host: Host): Promise<Interpreter> {
  const pyodide = await loadPyodide({
    indexURL: "/",
    createPyodideModule,
    lockFileContents: { info: lock.info, packages: {} } as Lockfile,
    jsglobals: Object.create(null) as object,
    env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" },
    stdout: () => undefined,
    stderr: () => undefined,
  });
  const harness = JSON.parse(new TextDecoder().decode(assets.get("python-harness.json"))) as object;
  pyodide.FS.mkdirTree(HARNESS);
  for (const [name, text] of Object.entries(harness)) pyodide.FS.writeFile(`${HARNESS}/${name}`, text);
  pyodide.registerJsModule("_redraft_host", { signal: host });
  pyodide.runPython(
    "import sys; sys.path.insert(0, '/harness'); from _redraft.main import prepare, serve; prepare()",
  );

  const module = (pyodide as unknown as { _module: Emscripten })._module;
  freezeFiles(module.FS);
  // Pyodide's own entry points keep state outside the memory, which a snapshot would miss.
  const serve = module.stringToNewUTF8("serve()");
  const stack = module.stackSave();
  return {
    used: () => module.HEAPU8.subarray(0, module._sbrk(0)),
    memory: () => module.HEAPU8,
    serve: () => module._PyRun_SimpleString(serve),
    unwind: () => module.stackRestore(stack),
  };
}

/** Files live outside the interpreter's memory, so they are neither capped nor put back. */
function freezeFiles(files: Emscripten["FS"]): void {
  for (const change of [...FILE_CHANGES, "write"]) {
    files[change] = () => {
      throw new files.ErrnoError(READ_ONLY_FILE_SYSTEM);
    };
  }
}
