// A manual on disk, and a browser's tab to read it in.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

export const PHONE = { width: 320, height: 640 };
export const DESKTOP = { width: 1200, height: 800 };

export class Manual {
  #pages;

  constructor({ name, folder, effects }) {
    Object.assign(this, { name, folder, effects });
  }

  /** The HTML of each page, by the name of its file. */
  get pages() {
    const files = () => readdirSync(this.folder).filter((file) => file.endsWith(".html"));
    return (this.#pages ??= new Map(files().map((file) => [file, readFileSync(join(this.folder, file), "utf8")])));
  }

  /** The file of each page that has a form, by the identifier of its effect. */
  get forms() {
    const effects = [...this.pages].map(([file, html]) => [/id="try-it" data-effect="(\w+)"/.exec(html)?.[1], file]);
    return new Map(effects.filter(([effect]) => effect));
  }

  /** `page` may have a query and an anchor. */
  url(page) {
    return `${pathToFileURL(this.folder)}/${page}`;
  }
}

/** The manual of this name. Without it, a check that needs it cannot pass. */
export function manualCalled(manuals, name) {
  return manuals.find((manual) => manual.name === name) ?? assert.fail(`it needs the manual \`${name}\``);
}

/** A tab with no network. Its `faults` gather what scripts throw, and each file that does not load. */
export async function newTab(browser, options = {}) {
  const context = await browser.newContext({ viewport: PHONE, offline: true, ...options });
  const tab = Object.assign(await context.newPage(), { faults: [] });
  tab.on("pageerror", (error) => tab.faults.push(`${tab.url()}: ${error.stack}`));
  tab.on("requestfailed", (request) => tab.faults.push(`${tab.url()}: ${request.url()} does not load`));
  return tab;
}

/** Fails with the first few faults, if there are any. */
export function assertNone(faults) {
  if (faults.length > 0) throw new Error(`${faults.length} faults\n\n${faults.slice(0, 12).join("\n\n")}\n`);
}

/** In the page: by how many pixels it is wider than the window. */
export function overflow() {
  return document.documentElement.scrollWidth - document.documentElement.clientWidth;
}
