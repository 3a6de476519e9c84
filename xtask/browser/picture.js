// The picture in the README.

import { join } from "node:path";
import { manualCalled, newTab } from "./manual.js";

export default async function (browser, manuals, { root }) {
  const tab = await newTab(browser, { viewport: { width: 1100, height: 620 } });
  await tab.goto(manualCalled(manuals, "example").url("effect-tax_bonus.html"));
  await tab.screenshot({ path: join(root, "docs/manual.png") });
  return "wrote docs/manual.png";
}
