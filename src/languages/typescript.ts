import { javascript } from "./javascript";
import type { Language } from "./language";

export const typescript: Language = {
  ...javascript,
  id: "typescript",
  name: "TypeScript",
  extensions: [".ts", ".mts", ".cts"],
  grammar: "typescript",
  fence: "typescript",
  declarations: {
    ...javascript.declarations,
    function_signature: "function",
    method_signature: "function",
    abstract_method_signature: "function",
    abstract_class_declaration: "type",
    interface_declaration: "type",
    type_alias_declaration: "type",
    enum_declaration: "type",
    public_field_definition: "variable",
  },
  wrappers: [...javascript.wrappers, "ambient_declaration"],
};

export const tsx: Language = {
  ...typescript,
  id: "typescriptreact",
  extensions: [".tsx"],
  grammar: "tsx",
  fence: "tsx",
};
