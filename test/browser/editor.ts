import { writeFile } from "node:fs/promises";
import path from "node:path";
import type { FrameLocator, Locator, Page } from "playwright-core";
import { packExtension } from "../../scripts/vsix";
import { createProfile, type Options, type Profile, startCodeServer } from "../editor/code-server";

const PATIENCE_MS = 40_000;

/** VS Code with the packaged extension installed, driven as a user would drive it. */
export class Editor {
  constructor(
    readonly page: Page,
    readonly profile: Profile,
    readonly stop: () => Promise<void>,
  ) {}

  /** Packs what is in `dist`, unless it is given a package. */
  static async start(
    host: string,
    options: Options & { settings?: Record<string, unknown> } = {},
  ): Promise<Editor> {
    const profile = await createProfile(host);
    await profile.configure(options.settings ?? {});
    const vsix = options.vsix ?? path.join(profile.root, "redraft.vsix");
    if (!options.vsix) await packExtension(vsix);
    const { page, url, stop } = await startCodeServer(profile, { ...options, vsix });
    page.setDefaultTimeout(PATIENCE_MS);
    await page.goto(`${url}/?folder=${profile.folder}`);
    const editor = new Editor(page, profile, () => stop().finally(profile.remove));
    await editor.status.waitFor({ timeout: 120_000 });
    return editor;
  }

  get panel(): FrameLocator {
    return this.page.frameLocator('iframe.webview[src*="extensionId=redraft"]').frameLocator("#active-frame");
  }

  get status(): Locator {
    return this.page.locator('[id="redraft.redraft.model"]');
  }

  button(name: string): Locator {
    return this.panel.getByRole("button", { name, exact: true }).first();
  }

  section(name: string): Locator {
    return this.panel.getByRole("region", { name, exact: true });
  }

  /** A line of the first editor group. */
  line(text: string): Locator {
    return this.page.locator(".editor-group-container .view-line", { hasText: text }).first();
  }

  lens(title: string): Locator {
    return this.page.locator(".codelens-decoration a", { hasText: title }).first();
  }

  async open(name: string, text: string): Promise<void> {
    await writeFile(path.join(this.profile.folder, name), text);
    await this.command("Go to File...");
    await this.pick(name, path.join(this.profile.folder, name));
    await this.page.locator(`.monaco-editor.focused[data-uri$="/${name}"] .view-line`).first().waitFor();
  }

  async command(title: string): Promise<void> {
    // A key that is pressed inside the panel reaches the editor only some time later.
    await this.page.locator(".statusbar").focus();
    await this.page.keyboard.press("F1");
    await this.pick(title, `>${title}`);
  }

  async useTheme(name: string): Promise<void> {
    await this.command("Preferences: Color Theme");
    await this.page.getByPlaceholder("Select Color Theme").waitFor();
    await this.pick(name, name);
  }

  /** Chooses from the open quick pick. */
  async pick(label: string, typed?: string): Promise<void> {
    if (typed) await this.page.locator(".quick-input-box input").fill(typed);
    await this.page.locator(".quick-input-list .label-name", { hasText: label }).first().click();
  }

  async rightClick(text: string): Promise<Locator> {
    await this.line(text).locator("span").first().click({ button: "right" });
    const item = this.page.getByRole("menuitem", { name: "Refine Selection" });
    await item.hover();
    // A menu ignores a click that comes right after it opened.
    await this.page.waitForTimeout(150);
    return item;
  }

  async refine(text: string): Promise<void> {
    await (await this.rightClick(text)).click();
  }

  /** Waits until the loop needs the user. */
  async settled(timeout?: number): Promise<void> {
    await this.panel.getByRole("button", { name: /^(Try Again|Continue|Retry)$/ }).waitFor({ timeout });
  }

  async shows(draft: number): Promise<void> {
    await this.panel.getByRole("button", { name: `Draft ${draft}`, pressed: true }).waitFor();
  }

  /** Waits until the document on screen is `expected`. */
  async holds(expected: string | RegExp): Promise<void> {
    const matches = (text: string): boolean =>
      typeof expected === "string" ? text === expected : expected.test(text);
    const deadline = Date.now() + PATIENCE_MS;
    for (let text = await this.text(); !matches(text); text = await this.text()) {
      if (Date.now() > deadline) throw new Error(`The editor holds:\n${text}\nand not:\n${expected}`);
      await this.page.waitForTimeout(50);
    }
  }

  async panelClosed(): Promise<void> {
    await this.page.getByRole("tab", { name: /^Redraft/ }).waitFor({ state: "detached" });
  }

  /** The text on screen in the first editor group. */
  async text(): Promise<string> {
    const lines = await this.page
      .locator(".editor-group-container .view-lines")
      .first()
      .locator(".view-line")
      .evaluateAll((all) => all.map((line) => ({ top: parseInt(line.style.top), text: line.textContent })));
    return lines
      .sort((a, b) => a.top - b.top)
      .map(({ text }) => text)
      .join("\n")
      .replaceAll("\u00a0", " ");
  }
}
