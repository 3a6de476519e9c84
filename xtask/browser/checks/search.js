// The search finds what a player would type, and Back returns to its results.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { assertNone, manualCalled, newTab } from "../manual.js";

/** A manual, what is typed, and the page of the first result. */
const FIRST = [
  ["harbour", "defence", "effect-defense.html"],
  ["harbour", "DEFENSES", "effect-defense.html"],
  ["harbour", "anchors", "tool-anchor.html"],
  ["harbour", "boath", "tool-boathook.html"],
  ["harbour", "boathok", "tool-boathook.html"],
  ["harbour", "Ánchor", "tool-anchor.html"],
  ["harbour", "trip a foe", "tool-boathook.html"],
  ["harbour", "smuggler's mate", "crew-smuggler.html"],
  ["harbour", "smugglers mate", "crew-smuggler.html"],
  ["harbour", "wet rope", "effect-swing.html#rule-1"],
  ["harbour", "idler", "all-crew.html#crew-idler"],
  ["civ2civ3", "temples", "building-temple.html"],
  ["civ2civ3", "libraries", "building-library.html"],
  ["civ2civ3", "coastal defence", "building-coastal_defense.html"],
  ["civ2civ3", "Leonardo’s Workshop", "building-leonardos_workshop.html"],
  ["civ2civ3", "Make_Content", "effect-make_content.html"],
];

export default async function (browser, manuals, { root }) {
  const tab = await newTab(browser);
  const results = () => tab.locator("#results a").evaluateAll((links) => links.map((link) => link.getAttribute("href")));
  for (const [name, query, page] of FIRST) {
    const url = manualCalled(manuals, name).url("search.html");
    if (!tab.url().startsWith(url)) await tab.goto(url);
    await tab.fill("#query", query);
    assert.equal((await results())[0], page, query);
  }

  const harbour = manualCalled(manuals, "harbour");
  await tab.goto(harbour.url("index.html"));
  await tab.fill("#query", "anchor zeppelin");
  await Promise.all([tab.waitForURL(/search/), tab.keyboard.press("Enter")]);
  assert.equal(await tab.textContent("#summary"), "0 found.");
  await tab.fill("#query", "crate");
  const before = await results();
  await Promise.all([tab.waitForURL(/modifier-crate/), tab.locator("#results a").first().click()]);
  await tab.goBack();
  assert.deepEqual([await tab.inputValue("#query"), await results()], ["crate", before]);

  for (const name of ["markup", "markup-rules"]) {
    await tab.goto(manualCalled(manuals, name).url(`search.html?${new URLSearchParams({ q: "<script>document" })}`));
    assert.ok((await tab.textContent("#results")).includes("<script>document"), name);
    assert.equal(await tab.locator("[data-attacked], img, body script").count(), 0, `a name became markup in ${name}`);
  }

  const loaders = [...harbour.pages].filter(([, html]) => html.includes("search-index.js"));
  assert.deepEqual(loaders.map(([page]) => page), ["search.html"]);
  for (const [ours, theirs] of [["minisearch.js", "dist/umd/index.js"], ["minisearch-LICENSE.txt", "LICENSE.txt"]]) {
    const bundled = readFileSync(join(root, "effects-cli/templates/vendor", ours));
    assert.ok(bundled.equals(readFileSync(join(root, "xtask/browser/node_modules/minisearch", theirs))), `${ours} is not the package's`);
  }
  assertNone(tab.faults);
  return `${FIRST.length} queries find their pages`;
}
