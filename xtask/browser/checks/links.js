// Every link and file of every page is in the manual, and so is its anchor.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { assertNone } from "../manual.js";

/** The values of an attribute. Text has its `<` and `>` escaped, so those mark the tags. */
const values = (html, names) =>
  [...html.matchAll(new RegExp(`<[^>]* (?:${names})="([^"]*)"`, "g"))].map((match) => match[1]);

export default async function (_, manuals) {
  const faults = [];
  let count = 0;
  for (const manual of manuals) {
    const anchors = new Map([...manual.pages].map(([file, html]) => [file, new Set(values(html, "id"))]));
    for (const [page, html] of manual.pages) {
      for (const link of values(html, "href|src|action")) {
        const [, named, anchor] = /^([^?#]*)[^#]*#?(.*)$/.exec(link);
        const file = named || page;
        const isThere = anchors.has(file) || (/^[\w.-]+$/.test(file) && existsSync(join(manual.folder, file)));
        if (!isThere || (anchor && !anchors.get(file)?.has(anchor)))
          faults.push(`${manual.url(page)}: ${link} leads nowhere`);
        count++;
      }
    }
  }
  assertNone(faults);
  return `${count} resolve`;
}
