const ANCHOR = 48;
const LONGEST_UNIT = 1000;
const LEAST_REPEATS = 5;
/** Long enough to spare a row of zeros or a ruler in a comment. */
const LEAST_SPAN = 600;

/** Whether the text ends in one passage, again and again. Its cost does not grow with the text. */
export function endsInLoop(text: string): boolean {
  if (text.length < LEAST_SPAN) return false;
  const tail = text.slice(-(LONGEST_UNIT + ANCHOR));
  const previous = tail.lastIndexOf(tail.slice(-ANCHOR), tail.length - ANCHOR - 1);
  if (previous < 0) return false;
  const unit = tail.length - ANCHOR - previous;
  const span = Math.max(LEAST_SPAN, unit * LEAST_REPEATS);
  return text.length >= span && text.slice(-span, -unit) === text.slice(unit - span);
}
