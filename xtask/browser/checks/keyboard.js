// A reader with only a keyboard can skip to the content, reach the first result and the menu, and sort a table.

import assert from "node:assert/strict";
import { DESKTOP, PHONE, assertNone, manualCalled, newTab } from "../manual.js";

export default async function (browser, manuals) {
  const harbour = manualCalled(manuals, "harbour");
  for (const viewport of [PHONE, DESKTOP]) {
    const tab = await newTab(browser, { viewport });
    const press = async (...keys) => {
      for (const key of keys) await tab.keyboard.press(key);
    };
    const assertFocusIn = async (selector) => assert.equal(await tab.locator(`${selector} :focus`).count(), 1, selector);

    await tab.goto(harbour.url("effect-pace.html"));
    assert.ok((await tab.locator("main").boundingBox()).y < 100, "the header is too tall");
    await press("Tab");
    assert.equal(await tab.evaluate(() => document.elementFromPoint(20, 20).textContent), "Skip to the content");
    await press("Enter", "Tab");
    await assertFocusIn("main");

    await tab.goto(harbour.url("index.html"));
    await press("Tab", "Tab", "Tab", "Enter", "Tab");
    await assertFocusIn("nav");

    await tab.goto(harbour.url("search.html?q=tool"));
    await press("Tab");
    await assertFocusIn("#results > :first-child");

    await tab.goto(harbour.url("all-tool.html"));
    const sortBy = async (column) => {
      await tab.getByRole("button", { name: `Sort by ${column}` }).press("Enter");
      return (await tab.locator("tbody th").allTextContents()).join(" ");
    };
    // As words, 9 would come after 30.
    assert.equal(await sortBy("Power"), "Anchor Boathook Fish");
    assert.equal(await sortBy("Power"), "Fish Boathook Anchor");
    assert.equal(await sortBy("Name"), "Anchor Boathook Fish");
    assert.equal(await sortBy("Traits"), "Boathook Anchor Fish");
    assert.equal(await sortBy("Traits"), "Anchor Boathook Fish");
    assert.equal(await tab.locator("[aria-sort]").getAttribute("aria-sort"), "descending");
    assertNone(tab.faults);
  }
}
