// What a reader does with a form, many times over. It runs in the page, so that a case takes no round trip.

/** The query of a case's address. */
export function queryOf({ fields, modifiers }) {
  const parts = (modifier) => [...modifier.arguments, ["stacks", modifier.stacks]].map((part) => part.join(":"));
  const instances = modifiers.map((modifier) => [modifier.owner + modifier.name, parts(modifier).join(";")]);
  return String(new URLSearchParams([...fields, ...instances]));
}

/** Tries cases that have their queries, and gives what is wrong. The page was opened at the first one's address. */
export function tryCases(cases) {
  const place = document.getElementById("try-it");
  const faults = [];
  // A real change of address costs the browser ten times what a case does, so the form reads and writes this instead.
  let query = location.search;
  globalThis.URLSearchParams = class extends URLSearchParams {
    constructor() {
      super(query);
    }
  };
  history.replaceState = (_state, _title, url) => (query = url.search);
  // The form writes its address after a pause, which `settle` cuts short.
  let settle = () => {};
  globalThis.setTimeout = (later) => (settle = later);

  const go = (to) => {
    query = to;
    dispatchEvent(new PopStateEvent("popstate"));
  };
  const address = () => `${location.href.split("?")[0]}?${query.replace(/^\?/, "")}`;
  const linesOf = (list, depth, deepest) =>
    [...(depth > deepest ? [] : (list?.children ?? []))].flatMap((item) => [
      "  ".repeat(depth) + item.querySelector(".reason").textContent,
      ...linesOf(item.querySelector("ul"), depth + 1, deepest),
    ]);
  const compare = (wanted, way, comparesLines = true) => {
    const lines = linesOf(place.querySelector(".explanation > ul"), 1, wanted.depth ?? Infinity);
    const [got, expected] = [
      [place.querySelector(".amount").textContent, ...lines],
      [wanted.amount, ...wanted.lines],
    ].map((answer) => answer.slice(0, comparesLines ? undefined : 1).join("\n"));
    if (got !== expected) faults.push(`${way} ${address()}\ngives ${got}\nand not ${expected}`);
  };

  const measure = () => {
    const page = document.documentElement;
    if (page.scrollWidth > page.clientWidth) faults.push(`${address()} scrolls sideways`);
  };

  const named = (within, name) => [...within.querySelectorAll(`[name="${CSS.escape(name)}"]`)];
  const pick = (list, value) => {
    list.dispatchEvent(new FocusEvent("focus"));
    list.value = value;
    return list.selectedIndex >= 0;
  };
  const add = (lists, values) => {
    const isOffered = lists.length > 0 && lists.every((list, index) => pick(list, values[index]));
    if (isOffered) lists[0].parentElement.querySelector("button").click();
    return isOffered;
  };
  const tick = (box, isWanted) => box.checked !== isWanted && !box.parentElement.hidden && box.click();

  /** Gives false if the form does not offer just that, so that its explanation may name other values. */
  function enter(within, key, text) {
    const [, family, keys] = /^(.*)\((.*)\)$/.exec(key) ?? [];
    if (family) add(named(within, `add ${family}`), keys.split(","));
    const [absence] = named(within, `no ${key}`);
    if (absence) {
      tick(absence, text === "none");
      const members = text === "none" || text === "" ? [] : text.split(",");
      const boxes = named(within, key);
      for (const box of boxes) tick(box, members.includes(box.value));
      const rest = members.filter((member) => !boxes.some((box) => box.value === member));
      return rest.filter((member) => !add(named(within, `add ${key}`), [member])).length === 0;
    }
    const [control] = named(within, key);
    if (!control) return true;
    if (control.type === "checkbox") {
      tick(control, text === "yes");
      return true;
    }
    const value = text === "none" ? "" : text;
    let isOffered = true;
    if (control.type === "number") control.value = value;
    else isOffered = pick(control, value);
    if (!isOffered) control.selectedIndex = [...control.options].findIndex(({ text }) => text.startsWith("Any other"));
    for (const event of ["input", "change"]) control.dispatchEvent(new Event(event, { bubbles: true }));
    return isOffered;
  }

  for (const wanted of cases) {
    if (!wanted.isForControls) {
      if (wanted !== cases[0]) go(wanted.query);
      compare(wanted, "the address");
      if (wanted === cases[0]) measure();
      continue;
    }
    go("");
    let isExact = wanted.fields.filter(([key, text]) => !enter(place, key, text)).length === 0;
    for (const { owner, name, stacks, arguments: given } of wanted.modifiers) {
      const lists = named(place, `add ${owner}modifiers`);
      if (!add(lists, [name])) continue;
      const row = [...lists[0].closest("fieldset").querySelectorAll(".instance")].at(-1);
      for (const [key, text] of [...given, ["stacks", String(stacks)]]) isExact = enter(row, key, text) && isExact;
    }
    settle();
    compare(wanted, "the controls for", isExact);
    measure();
    const written = query;
    go("");
    go(written);
    compare(wanted, "the shared address", isExact);
    if (place.querySelector(".notice").textContent) faults.push(`${address()} draws a complaint`);
  }
  return faults;
}
