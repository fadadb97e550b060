import ts from "typescript";
import { nearest } from "./paths";

/** A configuration and those that it refers to, since one may only refer to others, as Vite's does. */
export function configsFrom(
  file: string,
  host: Partial<ts.ParseConfigFileHost>,
  seen = new Set<string>(),
): ts.ParsedCommandLine[] {
  if (seen.has(file)) return [];
  seen.add(file);
  const config = ts.getParsedCommandLineOfConfigFile(file, undefined, {
    ...ts.sys,
    onUnRecoverableConfigFileDiagnostic: () => undefined,
    ...host,
  });
  const references = (config?.projectReferences ?? []).map((reference) =>
    ts.resolveProjectReferencePath(reference),
  );
  return config ? [config, ...references.flatMap((reference) => configsFrom(reference, host, seen))] : [];
}

/** The options under which the imports of `file` are followed, as a bundler would. */
export function importOptions(file: string, root: string | undefined): ts.CompilerOptions {
  const configuration = root && nearest(["tsconfig.json", "jsconfig.json"], file, root);
  const configs = configuration ? configsFrom(configuration, { readDirectory: () => [] }) : [];
  const own = (configs.find(({ options }) => options.paths) ?? configs[0])?.options;
  return {
    ...own,
    allowJs: true,
    resolveJsonModule: true,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
  };
}
