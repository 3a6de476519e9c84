// What every page has: tables that sort, pictures that light up, and the contents of a long page.
"use strict";

{
  const FEWEST_HEADINGS_LISTED = 6;
  const collator = new Intl.Collator(undefined, { numeric: true });

  /**
   * Numbers come before words. An empty cell comes last, whichever way the column goes.
   * @param {HTMLTableSectionElement} body
   * @param {number} column
   * @param {number} direction 1 for rising, and -1 for falling
   */
  const sortRows = (body, column, direction) => {
    const keyed = Array.from(body.rows, (row) => {
      const cell = row.cells[column];
      const [words, number] = [cell?.textContent ?? "", Number(cell?.dataset["number"])];
      return { row, words, number, rank: words === "" ? 2 : Number(Number.isNaN(number)) };
    });
    keyed.sort((a, b) => a.rank - b.rank || direction * (a.number - b.number || collator.compare(a.words, b.words)));
    // Moving rows within a shown table costs a search for each.
    body.replaceChildren();
    for (const { row } of keyed) body.append(row);
  };

  /** @param {HTMLTableElement} table */
  const makeSortable = (table) => {
    const [headings, body] = [Array.from(table.tHead?.rows[0]?.cells ?? []), table.tBodies[0]];
    if (!body || body.rows.length < 3) return;
    for (const heading of headings) {
      const button = document.createElement("button");
      button.setAttribute("aria-label", `Sort by ${heading.textContent}`);
      // A button cannot hold a link.
      if (!heading.querySelector("a")) button.append(...heading.childNodes);
      heading.append(button);
      button.addEventListener("click", () => {
        const was = heading.getAttribute("aria-sort");
        const falls = was === null ? heading.classList.contains("number") : was === "ascending";
        for (const other of headings) other.removeAttribute("aria-sort");
        heading.setAttribute("aria-sort", falls ? "descending" : "ascending");
        sortRows(body, heading.cellIndex, falls ? -1 : 1);
      });
    }
  };

  /**
   * Lights up the curves of the box that is under the pointer, or that has the focus.
   * @param {Element} picture
   */
  const startPicture = (picture) => {
    for (const box of picture.querySelectorAll("[data-node]")) {
      const node = box.getAttribute("data-node");
      /** @param {boolean} isLit */
      const light = (isLit) => {
        for (const curve of picture.querySelectorAll(`[data-from="${node}"], [data-to="${node}"]`)) {
          curve.classList.toggle("lit", isLit);
        }
      };
      box.addEventListener("pointerenter", () => light(true));
      box.addEventListener("pointerleave", () => light(false));
      box.querySelector("a")?.addEventListener("focus", () => light(true));
      box.querySelector("a")?.addEventListener("blur", () => light(false));
    }
    // Where there is no room for the drawing, the list takes its place.
    new ResizeObserver(() => {
      if (picture.querySelector(".drawing")?.clientWidth === 0) picture.querySelector("details")?.setAttribute("open", "");
    }).observe(picture.querySelector("summary") ?? picture);
  };

  /** @param {Element[]} headings */
  const addContents = (headings) => {
    const contents = Object.assign(document.createElement("p"), { className: "note contents" });
    for (const heading of headings) {
      const words = heading.textContent ?? "";
      heading.id ||= `on-${words.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}`;
      contents.append(Object.assign(document.createElement("a"), { href: `#${heading.id}`, textContent: words }));
    }
    document.querySelector("h1")?.after(contents);
  };

  const headings = [...document.querySelectorAll("main h2")];
  if (headings.length >= FEWEST_HEADINGS_LISTED) addContents(headings);
  for (const table of document.querySelectorAll(".table table")) {
    if (table instanceof HTMLTableElement) makeSortable(table);
  }
  document.querySelectorAll(".picture").forEach(startPicture);
  for (const link of document.querySelectorAll("nav a")) {
    if (link instanceof HTMLAnchorElement && link.pathname === location.pathname && !link.hash) link.ariaCurrent = "page";
  }
}
