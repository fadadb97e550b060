import js from "@eslint/js";
import { defineConfig, includeIgnoreFile } from "eslint/config";
import { fileURLToPath } from "node:url";
import ts from "typescript-eslint";

const editorApi = { group: ["vscode"], message: "Only src/editor talks to the editor." };
const network = {
  group: ["ollama", "openai", "undici", "node:http", "node:https", "node:net"],
  allowTypeImports: true,
  message: "Only src/model uses the network.",
};
const nodeApi = { group: ["node:*"], message: "The page has no Node." };
const engineRuntime = {
  regex: "(^@langchain/|/engine/(engine|graph)$)",
  allowTypeImports: true,
  message: "The engine runs in its worker, off the extension host's thread.",
};
const layers = (...names) => ({
  regex: `^(\\.\\./)+(${names.join("|")})/`,
  message: "This layer does not know that one: see docs/architecture.md.",
});
const forbid = (files, ...patterns) => ({
  files,
  rules: { "@typescript-eslint/no-restricted-imports": ["error", { patterns }] },
});
const adapters = ["checks", "sandbox", "model", "project"];

export default defineConfig(
  includeIgnoreFile(fileURLToPath(new URL(".gitignore", import.meta.url))),
  { ignores: ["examples/", "test/**/fixtures/"] },
  js.configs.recommended,
  ts.configs.strict,
  { files: ["**/*.mjs"], languageOptions: { globals: { URL: "readonly", process: "readonly" } } },
  {
    files: ["{src,scripts,bench}/**/*.{ts,tsx}"],
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/consistent-type-imports": "error",
    },
  },
  { files: ["test/**"], rules: { "@typescript-eslint/no-non-null-assertion": "off" } },
  forbid(["src/**"], editorApi, network),
  forbid(["src/engine/**"], editorApi, network, layers(...adapters, "editor", "webview")),
  forbid(["src/languages/**"], editorApi, network, layers(...adapters, "engine", "editor", "webview")),
  forbid(["src/{checks,sandbox,project}/**"], editorApi, network, layers("model", "editor", "webview")),
  forbid(["src/model/**"], editorApi, layers("checks", "sandbox", "project", "editor", "webview")),
  forbid(
    ["src/editor/**", "src/extension.ts"],
    network,
    engineRuntime,
    layers("checks", "sandbox", "project"),
  ),
  forbid(["src/webview/**"], editorApi, network, nodeApi, engineRuntime, layers(...adapters, "editor")),
);
