// The picture in `docs/manual.md`.

import { join } from "node:path";
import { manualCalled, newTab } from "./manual.js";

const CHOICE = "Level=8&Held=Oar&roll=4&Fury=stacks:3&foe.Level=6&foe.Poison=dose:2";

export default async function (browser, manuals, { root }) {
  const tab = await newTab(browser, { viewport: { width: 1150, height: 830 } });
  await tab.goto(manualCalled(manuals, "arena").url(`effect-damage.html?${CHOICE}`));
  await tab.screenshot({ path: join(root, "docs/manual.png") });
  return "wrote docs/manual.png";
}
