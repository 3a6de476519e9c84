// A reader uses a form with nothing but the keyboard, shares it, and follows addresses that are wrong or old.

import assert from "node:assert/strict";
import { assertNone, manualCalled, newTab } from "../manual.js";

export default async function (browser, manuals) {
  const manual = manualCalled(manuals, "form");
  const tab = await newTab(browser);
  const open = (effect, query = "") => tab.goto(manual.url(manual.forms.get(effect) + query));
  await byKeyboard(tab, open);
  await byAddress(tab, open);
  await inFreeciv(tab, manualCalled(manuals, "civ2civ3"));
  assertNone(tab.faults);
}

const assertAmount = async (tab, amount) => assert.equal(await tab.textContent(".amount"), amount, tab.url());
const reasons = (tab) => tab.locator(".explanation > ul > li > .reason").allTextContents();

/** Presses Tab until the control has the keyboard, which must then be in sight. */
async function tabTo(tab, selector, key = "Tab") {
  for (
    let presses = 0;
    !(await tab.evaluate((wanted) => document.activeElement.matches(wanted), selector));
    presses++
  ) {
    assert.ok(presses < 40, `the keyboard does not reach ${selector}`);
    await tab.keyboard.press(key);
  }
  const isInSight = () => {
    const { x, y, width, height } = document.activeElement.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2) === document.activeElement;
  };
  assert.ok(await tab.evaluate(isInSight), `${selector} is covered`);
}

async function byKeyboard(tab, open) {
  await open("Damage");
  await assertAmount(tab, "10");
  assert.equal(await tab.locator('[name^="Score"]').count(), 1, "it asks for only the score that it reads");

  await tabTo(tab, '[name="Level"]');
  await tab.keyboard.type("99");
  await assertAmount(tab, "60");
  assert.equal(await tab.textContent(".complaint:not(:empty)"), "Level is at most 60, so 60 is used.");
  await tab.keyboard.press("Control+A");
  await tab.keyboard.type("20");
  await tab.keyboard.press("Enter");
  await tabTo(tab, '[name="Mounted"]');
  await tab.keyboard.press("Space");
  await assertAmount(tab, "25");

  const add = async (list, label) => {
    await tabTo(tab, `[name="add ${list}"]`);
    await tab.keyboard.type(label);
    await tab.keyboard.press("Tab");
    await tab.keyboard.press("Enter");
  };
  await add("Known", "T");
  await add("modifiers", "Rage");
  await tabTo(tab, '[name="stacks"]', "Shift+Tab");
  await tab.keyboard.press("ArrowUp");
  await tabTo(tab, '[name="foe.Race"]');
  await tab.keyboard.press("ArrowDown");
  await assertAmount(tab, "36");
  const explained = ["Base: 20", "+5 Charge", "+1 Runes", "+4 Rage (2 stacks)", "+20% Zeal (+6)"];
  assert.deepEqual(await reasons(tab), explained);

  await tab.waitForURL(/\?Level=20&Mounted=yes&Known=T&foe.Race=Undead&Rage=most:2;stacks:2$/);
  await tab.click(".explanation a:text('Zeal')");
  await assertAmount(tab, "36");
  await tab.reload();
  assert.deepEqual(await reasons(tab), explained);

  await tab.focus('[aria-label="Remove Rage"]');
  await tab.keyboard.press("Enter");
  await assertAmount(tab, "31");
  await tabTo(tab, '[aria-label="Start again"]');
  await tab.keyboard.press("Space");
  await assertAmount(tab, "10");
  await tab.waitForURL((url) => url.search === "");
}

async function byAddress(tab, open) {
  for (const [effect, query, amount, complaints] of [
    ["Guard", "?Buckler&Tower", "25", []],
    ["Guard", "?Pavise=&known=c,+d", "26", []],
    ["Damage", "?foe.Race=Ghoul", "12", []],
    ["Damage", "?foe.Race=Elf&Level=1.5e1", "15", ["Race has no choice “Elf”."]],
    ["Damage", "?Known=A,Z&Level=x", "11", ["Known has no choice “Z”.", "Level needs a number."]],
    [
      "Damage",
      "?Level=2.5&Level=0",
      "1",
      ["Level is a whole number, so 2 is used.", "Level is given twice.", "Level is at least 1, so 1 is used."],
    ],
    [
      "Damage",
      "?Speed=3&%ZZ&Carved(Z)=1",
      "10",
      ["Speed", "%ZZ", "Carved(Z)"].map((key) => `This effect does not depend on “${key}”.`),
    ],
    [
      "Damage",
      "?Rage=most:3;stacks:9&Rage",
      "16",
      ["Rage: Stacks is at most 3, so 3 is used.", "Rage can be on only once."],
    ],
    ["Damage", "?Brute=size:9", "18", ["of the Brute: Roll is not given.", "of the Brute: It takes no “size”."]],
    ["Damage", `?${"Brute=roll:8&".repeat(300)}`, "99", ["This page takes at most 200 modifiers."]],
  ]) {
    await open(effect, query);
    await assertAmount(tab, amount);
    assert.deepEqual(await tab.locator(".notice li").allTextContents(), complaints);
  }
  await open("Guard", "?Buckler&Tower");
  assert.deepEqual(await reasons(tab), ["+10 Buckler (does not stack)", "+25 Tower"]);
  assert.equal(await tab.locator('[name="Known"]').count(), 3, "it offers only the members that matter");
}

async function inFreeciv(tab, manual) {
  await tab.goto(manual.url(manual.forms.get("MakeContent")));
  const before = Number(await tab.textContent(".amount"));
  await tab.check('[name="city_buildings"][value="Temple"]');
  await assertAmount(tab, String(before + 1));
  await tab.waitForURL(/\?city_buildings=Temple$/);
  await tab.click(".explanation a:text('Temple')");
  assert.match(await tab.textContent(":target"), /Temple/);

  // What a city has, its player has too.
  await tab.goto(manual.url(manual.forms.get("PolluProdPct")));
  const [city, player] = ["city", "player"].map((owner) => tab.locator(`[name="${owner}_buildings"][value="HooverDam"]`));
  await city.check();
  assert.ok(await player.isChecked());
  await player.uncheck();
  assert.ok(!(await city.isChecked()));
}
