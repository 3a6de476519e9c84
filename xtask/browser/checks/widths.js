// No page scrolls sideways on a phone. `answers` measures those with a form, whatever is chosen in it.

import { assertNone, newTab, overflow } from "../manual.js";

/** Of one manual's pages that start alike, such as `building-`, so many are taken by each measure. */
const WIDEST = 1;

const longestWord = (html) =>
  html
    .replace(/<[^>]*>/g, " ")
    .split(/\s+/)
    .reduce((most, word) => Math.max(most, word.length), 0);
const MEASURES = [(html) => html.length, longestWord];

export default async function (browser, manuals, { everyPage }) {
  const tab = await newTab(browser);
  let count = 0;
  for (const manual of manuals.filter(({ name }) => everyPage || !name.startsWith("suite"))) {
    for (const page of everyPage ? manual.pages.keys() : widest(manual)) {
      await tab.goto(manual.url(page === "search.html" ? "search.html?q=a" : page));
      await tab.evaluate(() => document.querySelectorAll("details").forEach((folded) => (folded.open = true)));
      const excess = await tab.evaluate(overflow);
      if (excess > 0) tab.faults.push(`${tab.url()} is ${excess} px too wide`);
      count++;
    }
  }
  assertNone(tab.faults);
  return `${count} pages fit`;
}

function widest(manual) {
  const withForms = new Set(manual.forms.values());
  const sorts = new Map();
  for (const [page, html] of manual.pages) {
    if (withForms.has(page)) continue;
    // The pages of all kinds' values are one sort.
    const prefix = page.split("-")[0];
    const sort = manual.pages.has(`all-${prefix}.html`) ? "value" : prefix;
    if (!sorts.has(sort)) sorts.set(sort, []);
    sorts.get(sort).push({ page, sizes: MEASURES.map((measure) => measure(html)) });
  }
  const ranked = (pages, index) => pages.toSorted((a, b) => b.sizes[index] - a.sizes[index]).slice(0, WIDEST);
  return new Set(
    [...sorts.values()]
      .flatMap((pages) => MEASURES.flatMap((_, index) => ranked(pages, index)))
      .map(({ page }) => page),
  );
}
