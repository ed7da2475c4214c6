// The controls, and the list of documents. A passage is drawn only while it is near the screen.

const NEAR_SCREEN = { root: document, rootMargin: "800px 0px" };
const UNDRAWN_PASSAGE_HEIGHT = 110;
const TALLEST_FRAME = 720;
const KINDS = ["entity", "event", "relation", "equivalence"];
const FIRST_HUES = { entity: 235, event: 290, relation: 20 };
const GOLDEN_ANGLE = 137.5;

const { documents, compared } = JSON.parse(document.getElementById("content").textContent);
const allItems = documents.flatMap((entry) => entry.passages).flatMap(linkItems);
const main = document.querySelector("main");
const filter = { threshold: 0, hiddenTypes: new Set() };
const nearPassages = new Set();
const contentOf = new WeakMap();

/** Replace keys by the items that they name. */
function linkItems({ items }) {
  const byKey = new Map(items.map((item) => [item.key, item]));
  for (const item of items) {
    item.typeKey = `${item.kind} ${item.type}`;
    item.links = item.links.map(([role, key]) => [role, byKey.get(key)]);
    item.foundBy &&= item.foundBy.map((key) => byKey.get(key));
  }
  return items;
}

/** A gold item and the prediction that found it are one. */
function countOnce(items) {
  return items.filter((item) => !item.foundBy).length;
}

/** The items of each type, commonest first, so that common types get the hues farthest apart. */
function colourTypes(items) {
  const types = [...Map.groupBy(items, (item) => item.typeKey).values()];
  types.sort((a, b) => countOnce(b) - countOnce(a));
  return KINDS.flatMap((kind) => {
    const ofKind = types.filter(([item]) => item.kind === kind);
    // Beside the gold, colour is kept for the verdicts.
    if (compared || !(kind in FIRST_HUES)) return ofKind;
    ofKind.forEach((members, rank) => {
      for (const item of members) item.hue = (FIRST_HUES[kind] + rank * GOLDEN_ANGLE) % 360;
    });
    return ofKind;
  });
}

function draw(container) {
  const passage = contentOf.get(container);
  drawPassage(container, passage, select(passage, filter), container.clientWidth - 1);
}

function redraw() {
  clearHover();
  nearPassages.forEach(draw);
}

const passageWatcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (isIntersecting) {
      target.style.height = "";
      nearPassages.add(target);
      draw(target);
    } else if (nearPassages.delete(target)) {
      // Give back the memory but keep the room, so that the page does not jump.
      if (target.offsetHeight) target.style.height = `${target.offsetHeight}px`;
      target.replaceChildren();
    }
  }
}, NEAR_SCREEN);

const articleWatcher = new IntersectionObserver((entries) => {
  for (const { target: article } of entries.filter((entry) => entry.isIntersecting)) {
    articleWatcher.unobserve(article);
    article.style.height = "";
    for (const passage of contentOf.get(article).passages) {
      for (const name of passage.sections) addHtml(article, "h3", {}, name);
      const container = addHtml(article, "div", { class: "passage" });
      contentOf.set(container, passage);
      explainOnHover(container, passage);
      passageWatcher.observe(container);
    }
  }
}, NEAR_SCREEN);

function listDocuments() {
  for (const entry of documents) {
    const height = 36 + entry.passages.length * UNDRAWN_PASSAGE_HEIGHT;
    const article = addHtml(main, "article", { style: `height: ${height}px` });
    addHtml(article, "h2", {}, entry.id);
    contentOf.set(article, entry);
    articleWatcher.observe(article);
  }
}

function search(query) {
  const holdsQuery = (text) => text.toLowerCase().includes(query.toLowerCase());
  let found = 0;
  for (const article of main.children) {
    const { id, passages } = contentOf.get(article);
    article.hidden = !holdsQuery(id) && !passages.some((passage) => holdsQuery(passage.text));
    if (!article.hidden) found += 1;
  }
  const total = `${documents.length.toLocaleString("en")} document${documents.length === 1 ? "" : "s"}`;
  document.getElementById("document-count").textContent = query ? `${found} of ${total}` : total;
}

/** Count the verdicts that the filters leave: on events, or on relations where there are none. */
function showTally() {
  const kind = ["event", "relation"].find((name) => allItems.some((item) => item.kind === name));
  const counts = { hit: 0, false: 0, miss: 0 };
  for (const item of allItems) {
    if (item.kind === kind && isShown(item, filter)) counts[item.verdict] += 1;
  }
  const tally = document.getElementById("tally");
  tally.replaceChildren();
  if (!kind) return;
  addHtml(tally, "span", {}, `${kind}s:`);
  for (const [verdict, count] of Object.entries(counts)) {
    const item = { kind: "event", type: verdict, verdict };
    addHtml(addHtml(tally, "span", paint(item, "chip"), labelText(item)), "small", {}, count);
  }
}

function applyFilter() {
  redraw();
  if (compared) showTally();
}

function addTypeFilter(types) {
  const bar = document.getElementById("types");
  const chips = new Map();
  const showTypes = (isShown) => {
    filter.hiddenTypes = new Set([...chips.keys()].filter((key) => !isShown(key)));
    for (const [key, chip] of chips) chip.ariaPressed = !filter.hiddenTypes.has(key);
    applyFilter();
  };
  for (const members of types) {
    const { kind, type, typeKey, hue } = members[0];
    const attributes = { ...paint({ kind, hue }, "chip"), "aria-pressed": true };
    const chip = addHtml(bar, "button", attributes, readableType(type));
    addHtml(chip, "small", {}, countOnce(members));
    chip.onclick = () => showTypes((key) => filter.hiddenTypes.has(key) === (key === typeKey));
    chips.set(typeKey, chip);
  }
  addHtml(bar, "button", { class: "chip plain" }, "All").onclick = () => showTypes(() => true);
  addHtml(bar, "button", { class: "chip plain" }, "None").onclick = () => showTypes(() => false);
  bar.hidden = !types.length;
}

function addSlider(items) {
  document.getElementById("score-control").hidden = items.every((item) => !("score" in item));
  document.getElementById("threshold").oninput = ({ target }) => {
    filter.threshold = target.valueAsNumber;
    document.getElementById("threshold-value").textContent = filter.threshold.toFixed(2);
    applyFilter();
  };
}

function followSize() {
  let width = main.clientWidth;
  new ResizeObserver(() => {
    if (main.clientWidth !== width) requestAnimationFrame(redraw);
    width = main.clientWidth;
    // In a notebook the page sits in a frame, which should be no taller than what it shows.
    const height = Math.min(document.body.offsetHeight + 1, TALLEST_FRAME);
    if (window.frameElement) window.frameElement.style.height = `${height}px`;
  }).observe(document.body);
}

addTypeFilter(colourTypes(allItems));
addSlider(allItems);
listDocuments();
search("");
applyFilter();
followSize();
document.getElementById("search").hidden = documents.length < 2;
document.getElementById("search").oninput = ({ target }) => search(target.value);
