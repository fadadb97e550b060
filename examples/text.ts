// Write clamp(value, low, high), which keeps a number between two bounds.
// clamp(15, 0, 10) -> 10
// clamp(-3, 0, 10) -> 0
// clamp(4, 0, 10) -> 4

/**
 * Turns a title into lower-case words joined by hyphens.
 * @example slugify("Hello World") // => "hello-world"
 * @example slugify("Run the Draft") // => "run-the-draft"
 */
export function slugify(title: string): string {
  throw new Error("Not implemented");
}
