import type { Snippet } from "../engine/ports/project";
import { describeType } from "./describe-type";
import { describeValue, isHidden, labelOf, type View } from "./describe";
import { type Definition, definitionsIn, type Module, snippetOf } from "./module";
import { isImpl, receiverOf, sharesScope, type Symbols } from "./symbols";
import { mention } from "./words";

/** The declarations of one name as a snippet. A function is shown whole up to `wholeUpTo` tokens. */
export async function present(
  definitions: Definition[],
  symbols: Symbols,
  view: View,
  wholeUpTo: number,
): Promise<Snippet | undefined> {
  const usable = definitions.filter((one) => one.kind === "type" || !isHidden(one, view));
  // Of overloads and prototypes, the one with a body says the most.
  const main =
    usable.find((one) => one.kind === "type" && !isImpl(one)) ??
    usable.findLast((one) => one.body) ??
    usable[0];
  if (
    !main ||
    (main.module === view.hidden.module &&
      view.hidden.lines.start <= main.lines.start &&
      isHidden(main, view))
  ) {
    return undefined;
  }
  const text = main.kind === "type" ? await typeText(main, symbols, view) : describeValue(main, wholeUpTo);
  const snippet = snippetOf(symbols.source, main.module.path, labelOf(main), text);
  const owner = main.kind !== "type" && main.parent?.kind === "type" ? main.parent.name : undefined;
  const place = owner ?? (isWithinReach(main, symbols.home) ? undefined : snippet.path);
  return place
    ? { ...snippet, text: `${main.module.language.lineComment} in ${place}\n${snippet.text}` }
    : snippet;
}

/** Whether the bare name works in `home`. If not, a model must be told where it comes from. */
function isWithinReach({ module, name }: Definition, home: Module): boolean {
  const isImported = home.imports.some(({ bindings }) => bindings.some(({ imported }) => imported === name));
  return module === home || isImported || sharesScope(home, module.path);
}

/** Go and Rust declare a type's methods apart from it, and perhaps in other files. */
async function typeText(type: Definition, symbols: Symbols, view: View): Promise<string> {
  const { module, name } = type;
  const others =
    module.language.id === "go"
      ? await symbols.matching(mention(name, "^func \\(.*", ".*\\) \\w"), name, (file) =>
          sharesScope(module, file),
        )
      : [];
  const modules = [...new Set([module, symbols.home, ...others])];
  const impls = modules.flatMap((one) =>
    definitionsIn(one, (it) => it.name === name && isImpl(it) && it.span !== type.span),
  );
  const isGo = module.language.id === "go";
  const methods = modules
    .filter((one) => isGo && sharesScope(module, one.path))
    .flatMap((one) => definitionsIn(one, (it) => receiverOf(it) === name));
  return describeType([type, ...impls], methods, view);
}
