import { Presets, SingleBar } from "cli-progress";

/** Shows a download. The bar appears once its size is known. */
export async function withProgressBar(
  label: string,
  download: (show: (bytes: number, total: number) => void) => Promise<void>,
): Promise<void> {
  const format = `${label} {bar} {value} of {total} MB`;
  const bar = new SingleBar(
    { format, barsize: 24, noTTYOutput: true, notTTYSchedule: 10_000 },
    Presets.shades_classic,
  );
  const megabytes = (bytes: number): number => Math.round(bytes / 1e6);
  try {
    await download((bytes, total) => {
      if (total === 0) return;
      if (!bar.isActive) bar.start(megabytes(total), 0);
      bar.setTotal(megabytes(total));
      bar.update(megabytes(bytes));
    });
  } finally {
    bar.stop();
  }
}
