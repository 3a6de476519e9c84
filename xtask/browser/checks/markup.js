// Names that would be markup or script stay text: on every page, in a form's explanation, and from an address.

import assert from "node:assert/strict";
import { assertNone, manualCalled, newTab } from "../manual.js";

const SCRIPT = "<script>document.body.dataset.attacked=1</script>";
const IMAGE = "<img src=x onerror='document.body.dataset.attacked=1'>";

export default async function (browser, manuals) {
  const tab = await newTab(browser);
  const visit = async (url) => {
    await tab.goto(url);
    assert.equal(await tab.locator("[data-attacked], img, body script").count(), 0, `a name became markup in ${url}`);
  };
  const [sections, rules] = ["markup", "markup-rules"].map((name) => manualCalled(manuals, name));
  for (const manual of [sections, rules]) {
    for (const page of manual.pages.keys()) await visit(manual.url(page));
  }
  const assertShows = async (selector, text) => assert.ok((await tab.textContent(selector)).includes(text), selector);

  await visit(sections.url(sections.forms.get("MakeContent")));
  for (const box of await tab.locator("#try-it .check:visible input").all()) await box.check();
  await assertShows("#try-it .explanation", SCRIPT);

  await visit(
    rules.url(`${rules.forms.get("Might")}?Curse=stacks:1&${new URLSearchParams({ [IMAGE]: 1, Held: IMAGE })}`),
  );
  for (const part of ["output", "form", ".explanation"]) await assertShows(`#try-it ${part}`, SCRIPT);
  await assertShows("#try-it .notice", IMAGE);
  assertNone(tab.faults);
}
