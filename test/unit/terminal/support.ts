import { useFolder, type CommandOptions } from "../../support/command";
import { startMockServer, type MockServer } from "../../support/mock-server";

export const STUB = "// Twice n.\n// double(2) -> 4\nfunction double(n) {\n  // TODO\n}\n";
export const DONE = STUB.replace("// TODO", "return n * 2;");

export const replyOf = (body: string) => `\`\`\`js\nfunction double(n) {\n  ${body}\n}\n\`\`\``;
export const RIGHT = replyOf("return n * 2;");
export const WRONG = replyOf("return n * 3;");

/** A folder with the stub in `a.js`, and a server that answers it rightly. */
export function useStub() {
  const folder = useFolder();
  let server: MockServer;
  beforeEach(async () => {
    server = await startMockServer({ replies: [RIGHT] });
    folder.write("a.js", STUB);
  });
  afterEach(() => server.close());
  return {
    ...folder,
    server: () => server,
    refine: (args: string[] = [], { file = "a.js", ...options }: CommandOptions & { file?: string } = {}) =>
      folder.redraft([file, "--lines", "1-5", "--host", server.url, ...args], options),
  };
}
