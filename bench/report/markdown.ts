import { count, type Estimate, share } from "./statistics";

export type Cell = string | number;

/** Empty without rows, so that a report holds only what was measured. */
export function section(title: string, header: string[], rows: Cell[][], note?: string): string {
  if (rows.length === 0) return "";
  const table = [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  return [`## ${title}`, note, table.join("\n"), ""].filter((part) => part !== undefined).join("\n\n");
}

/** "12 of 40, 30% (18% to 45%)". */
export function shareOf(flags: boolean[]): string {
  return flags.length > 0
    ? `${count(flags)} of ${flags.length}, ${withInterval(share(flags), percent)}`
    : "–";
}

export function withInterval({ value, low, high }: Estimate, format: (value: number) => string): string {
  return `${format(value)} (${format(low)} to ${format(high)})`;
}

export function percent(value: number): string {
  return `${fixed(100 * value, 0)}%`;
}

export function points(value: number): string {
  return `${value > 0 ? "+" : ""}${fixed(100 * value, 0)}`;
}

export function seconds(ms: number): string {
  return `${fixed(ms / 1000, 1)} s`;
}

export function fixed(value: number, digits = 2): string {
  return Number.isNaN(value) ? "–" : value.toFixed(digits).replace("Infinity", "∞");
}
