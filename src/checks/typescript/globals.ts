import ts from "typescript";
import type { Compiled } from "./compiler";

const HOST_GLOBALS = new Set(
  (
    "require module exports __dirname __filename NodeJS BufferEncoding Deno Bun chrome browser importScripts JSX " +
    "describe it test expect before after beforeEach afterEach beforeAll afterAll suite jest vi"
  ).split(" "),
);

/** Whether a name that the compiler cannot find will be there when the code runs. */
export function isSupplied(name: string, offset: number, { file, settings }: Compiled): boolean {
  if (HOST_GLOBALS.has(name) || Object.hasOwn(globalThis, name)) return true;
  if (settings.checksTypes) return false;
  const word = name.replace(/\W/g, "\\$&");
  const vouchedFor = new RegExp(
    String.raw`(?:/\* *globals? [^*]*|typeof +|\b(?:window|self|global|globalThis)\.(?=${word} *=[^=]))(?<![\w$])${word}(?![\w$])`,
  );
  return vouchedFor.test(file.text) || isInComment(file, offset) || (isSloppy(file) && assigns(file, name));
}

/** A type in JSDoc is no part of the program. */
function isInComment(node: ts.Node, offset: number): boolean {
  const child = node.forEachChild((inner) => (inner.pos <= offset && offset < inner.end ? inner : undefined));
  return child ? isInComment(child, offset) : offset < node.getStart();
}

function isSloppy(file: ts.SourceFile): boolean {
  return !file.fileName.endsWith(".mjs") && !/^(import|export)\b|^["']use strict/m.test(file.text);
}

/** Outside strict mode, assigning to a name declares it. */
function assigns(node: ts.Node, name: string): boolean {
  const isAssignment = ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken;
  const isLoop = ts.isForOfStatement(node) || ts.isForInStatement(node);
  const place = isAssignment ? node.left : isLoop ? node.initializer : undefined;
  const places = place && ts.isArrayLiteralExpression(place) ? place.elements : [place];
  if (places.some((one) => one && ts.isIdentifier(one) && one.text === name)) return true;
  return node.forEachChild((child) => assigns(child, name)) ?? false;
}
