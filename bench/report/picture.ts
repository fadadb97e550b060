import { chromium } from "playwright-core";
import { findChromium } from "../../scripts/tools";

/** As a PNG, because an extension's README may hold no SVG. */
export async function savePicture(svg: string, file: string): Promise<void> {
  const browser = await chromium.launch({ executablePath: await findChromium() });
  try {
    const page = await browser.newPage({ deviceScaleFactor: 1.5 });
    await page.setContent(svg);
    await page.locator("svg").screenshot({ path: file, omitBackground: true });
  } finally {
    await browser.close();
  }
}
