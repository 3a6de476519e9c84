// As the browser draws them, no curve passes behind a box, and no picture is clipped. On a phone a list may stand in.

import { DESKTOP, PHONE, assertNone, newTab } from "../manual.js";

export default async function (browser, manuals) {
  const maps = manuals.filter(({ name, pages }) => !name.startsWith("suite") && pages.has("map.html"));
  const faults = [];
  let drawn = 0;
  for (const viewport of [PHONE, DESKTOP]) {
    const tab = await newTab(browser, { viewport });
    for (const manual of maps) {
      await tab.goto(manual.url("map.html"));
      faults.push(...(await tab.evaluate(faultsOfPictures)).map((fault) => `${tab.url()} at ${viewport.width} px: ${fault}`));
      drawn += await tab.locator(".drawing:visible").count();
    }
  }
  assertNone(drawn > 0 ? faults : ["no picture is drawn"]);
  return `${drawn} are drawn whole`;
}

async function faultsOfPictures() {
  // The page opens the lists once it has been laid out.
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const faults = [];
  for (const picture of document.querySelectorAll(".picture")) {
    const svg = picture.querySelector("svg");
    if (!svg?.checkVisibility()) {
      if (!picture.querySelector("details").open) faults.push("a picture is neither drawn nor listed");
      continue;
    }
    const frame = svg.getBoundingClientRect();
    if (frame.right > document.documentElement.clientWidth) faults.push("a picture is wider than the window");
    const boxes = [...svg.querySelectorAll("g")].map((box) => {
      const [edges, label] = ["rect", "text"].map((part) => box.querySelector(part).getBoundingClientRect());
      const name = box.querySelector("text").textContent;
      if (label.right > edges.right) faults.push(`${name} sticks out of its box`);
      if (edges.bottom > frame.bottom + 1 || edges.right > frame.right + 1) faults.push(`${name} is clipped`);
      return { name, edges };
    });
    for (const curve of svg.querySelectorAll("path")) {
      const [length, toScreen] = [curve.getTotalLength(), curve.getScreenCTM()];
      for (let along = 10; along < length - 10; along += 20) {
        const { x, y } = curve.getPointAtLength(along).matrixTransform(toScreen);
        const behind = boxes.find(({ edges }) => x > edges.left + 1 && x < edges.right - 1 && y > edges.top && y < edges.bottom);
        if (behind) faults.push(`a curve passes behind ${behind.name}`);
      }
    }
  }
  return faults;
}
