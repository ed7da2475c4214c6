// Pointing at a label or an arc lights up its whole event and shows its details.

const tooltip = document.getElementById("tooltip");
const VERDICT_NAMES = {
  hit: "hit",
  false: "false: not in the gold",
  miss: "miss: only in the gold",
};

function wordsOf(node, passage) {
  const characters = [...passage.text];
  return node.spans.map(([start, end]) => characters.slice(start, end).join("")).join(" … ");
}

function detailsOf(item, passage) {
  const describe = (node) => `${wordsOf(node, passage)} (${node.type} ${node.id})`;
  return [
    ["text", wordsOf(item, passage)],
    ["score", item.score?.toFixed(2)],
    ["verdict", VERDICT_NAMES[item.verdict]],
    ...item.links.map(([role, node]) => [role, describe(node)]),
    ...(item.details ?? []),
  ].filter(([, value]) => value);
}

function showTooltip(element, item, passage) {
  tooltip.replaceChildren();
  addHtml(tooltip, "strong", {}, `${item.type} ${item.id}`);
  const list = addHtml(tooltip, "dl");
  for (const [name, value] of detailsOf(item, passage)) {
    addHtml(list, "dt", {}, name);
    addHtml(list, "dd", {}, value);
  }
  tooltip.hidden = false;
  // Below the row's words, so that it hides neither them nor the arcs above them.
  const row = element.closest(".row").getBoundingClientRect();
  const { offsetWidth, offsetHeight } = tooltip;
  const fitsBelow = row.bottom + 8 + offsetHeight < innerHeight;
  const left = Math.min(element.getBoundingClientRect().left, innerWidth - offsetWidth - 24);
  tooltip.style.left = `${Math.max(8, left)}px`;
  tooltip.style.top = `${Math.max(4, fitsBelow ? row.bottom + 8 : row.top - offsetHeight - 4)}px`;
}

/** Light an item, everything nested in it, and the arcs that point at it. */
function lightUp(svg, item) {
  const elements = [...svg.querySelectorAll(".painted")];
  const arcs = elements.map((element) => subjects.get(element)).filter((subject) => subject.owner);
  const lit = new Set([item]);
  for (const member of lit) {
    for (const arc of arcs) if (arc.owner === member) lit.add(arc).add(arc.source).add(arc.target);
  }
  for (const arc of arcs) if (arc.target === item) lit.add(arc).add(arc.source);
  for (const element of elements) element.classList.toggle("lit", lit.has(subjects.get(element)));
  svg.classList.add("focused");
}

function clearHover() {
  tooltip.hidden = true;
  document.querySelector("svg.focused")?.classList.remove("focused");
}

function explainOnHover(container, passage) {
  const explain = (event) => {
    const element = event.target.closest(".label, .role, .arc");
    if (!element) return;
    const subject = subjects.get(element);
    const item = subject.owner ?? subject;
    clearHover();
    lightUp(element.closest("svg"), item);
    showTooltip(element, item, passage);
  };
  for (const name of ["pointerover", "focusin"]) container.addEventListener(name, explain);
  for (const name of ["pointerout", "focusout"]) container.addEventListener(name, clearHover);
}
