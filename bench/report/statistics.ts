import { draw } from "../seeded";

const Z = 1.96;
const RESAMPLES = 1000;

export interface Estimate {
  value: number;
  /** A 95% interval. */
  low: number;
  high: number;
}

/** The share that is true, with Wilson's interval, which holds for few tasks and shares near 0 or 1. */
export function share(flags: boolean[]): Estimate {
  const n = flags.length;
  const value = count(flags) / n;
  const scale = 1 + Z ** 2 / n;
  const centre = (value + Z ** 2 / (2 * n)) / scale;
  const margin = (Z * Math.sqrt((value * (1 - value)) / n + Z ** 2 / (4 * n ** 2))) / scale;
  return { value, low: Math.max(0, centre - margin), high: Math.min(1, centre + margin) };
}

/** A statistic with a seeded percentile bootstrap. Resampling whole items keeps pairs together. */
export function bootstrap<T>(items: T[], statistic: (sample: T[]) => number): Estimate {
  const values = Array.from({ length: RESAMPLES }, (_, round) =>
    statistic(
      items.flatMap((_, place) => items[Math.floor(draw(round, String(place)) * items.length)] ?? []),
    ),
  ).filter((value) => !Number.isNaN(value));
  return { value: statistic(items), low: quantile(values, 0.025), high: quantile(values, 0.975) };
}

export function median(values: number[]): number {
  const negated = values.map((value) => -value);
  return (quantile(values, 0.5) - quantile(negated, 0.5)) / 2;
}

export function mean(values: number[]): number {
  return sum(values) / values.length;
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function count(flags: boolean[]): number {
  return flags.filter(Boolean).length;
}

function quantile(values: number[], fraction: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * fraction)] ?? NaN;
}
