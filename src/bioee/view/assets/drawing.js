// Turns a laid-out passage into SVG. In a row, y is 0 at the towers' feet and grows downwards.

const BASELINE = 24;
const HIGHLIGHT_TOP = 8;
const HIGHLIGHT_HEIGHT = 21;
const NESTING_STEP = 2;
const ROW_BOTTOM = 36;
const CORNER = 6;
const ARROW_LENGTH = 5.5;
const ARROW_HALF_WIDTH = 3;

// What each drawn element stands for: a node, or a link.
const subjects = new WeakMap();

function addPainted(parent, tag, subject, classes, attributes = {}) {
  const element = addSvg(parent, tag, {
    ...paint(subject.owner ?? subject, classes),
    ...attributes,
  });
  subjects.set(element, subject);
  return element;
}

function addText(parent, text, font, x, y, className = font) {
  addSvg(parent, "text", { class: className, x, y, style: `font: ${FONTS[font]}` }, text);
}

/** One highlight per span, longest first. One that overlaps shorter ones is drawn around them. */
function findHighlights(nodes) {
  const highlights = nodes.flatMap((node) =>
    node.spans.map(([start, end]) => ({ node, start, end })),
  );
  highlights.sort((a, b) => a.end - a.start - (b.end - b.start));
  highlights.forEach((highlight, index) => {
    const { start, end } = highlight;
    const inner = highlights
      .slice(0, index)
      .filter((other) => other.start < end && start < other.end);
    const growth = (other) => (other.start === start && other.end === end ? 0 : NESTING_STEP);
    highlight.padding = Math.min(
      3 * NESTING_STEP,
      largest(inner.map((o) => o.padding + growth(o))),
    );
  });
  return highlights.reverse();
}

function drawHighlight(parent, row, { node, start, end, padding }) {
  const extent = extentInRow(row, start, end);
  if (!extent) return;
  addPainted(parent, "rect", node, "highlight", {
    x: extent[0] - 1 - padding,
    y: HIGHLIGHT_TOP - padding,
    width: extent[1] - extent[0] + 2 + 2 * padding,
    height: HIGHLIGHT_HEIGHT + 2 * padding,
    rx: 3 + padding,
  });
}

/** A dotted line under the words between the pieces of a discontinuous mention. */
function drawGaps(parent, row, node) {
  node.spans.slice(1).forEach(([start], index) => {
    const extent = extentInRow(row, node.spans[index][1], start);
    const y = HIGHLIGHT_TOP + HIGHLIGHT_HEIGHT + 1;
    if (extent) addPainted(parent, "path", node, "gap", { d: `M${extent[0]} ${y}H${extent[1]}` });
  });
}

function drawBox(parent, { node, tower, foot, height, badges, badgesWidth }) {
  const group = addPainted(parent, "g", node, "label", { tabindex: 0 });
  const [left, middle] = [tower.x - tower.width / 2, -foot - height / 2];
  const rx = node.kind === "event" ? 7 : 3;
  addSvg(group, "rect", {
    class: "box",
    x: left,
    y: -foot - height,
    width: tower.width,
    height,
    rx,
  });
  let x = left + 3;
  for (const { name, text, width } of badges) {
    const badge = addSvg(group, "g", { class: `badge ${name}` });
    addSvg(badge, "rect", { x, y: middle - 6, width, height: 12, rx: 6 });
    addText(badge, text, "badge", x + width / 2, middle + 3, "");
    x += width + 2;
  }
  addText(group, labelText(node), "label", tower.x + badgesWidth / 2, middle + 4, "name");
}

function drawTower(parent, tower) {
  const reach = tower.width / 2 - BOX_PADDING;
  const x = Math.max(tower.x - reach, Math.min(tower.anchor, tower.x + reach));
  const d = `M${x} 0L${tower.anchor} ${HIGHLIGHT_TOP}`;
  addPainted(parent, "path", tower.boxes[0].node, "stem", { d });
  for (const box of tower.boxes) drawBox(parent, box);
}

/** The corners from a port up to a lane. */
function riser(port, laneY) {
  const [x, y] = [portX(port), -port.height];
  const fromWall = port.wall === undefined ? [] : [[port.box.tower.x + port.wall, y]];
  return [...fromWall, [x, y], [x, laneY]];
}

function towards([x, y], [toX, toY], distance) {
  const share = Math.min(0.5, distance / Math.hypot(toX - x, toY - y));
  return [x + (toX - x) * share, y + (toY - y) * share];
}

function roundedPath(points) {
  const corners = points.slice(1, -1).map((point, index) => {
    const [before, after] = [points[index], points[index + 2]];
    return `L${towards(point, before, CORNER)}Q${point} ${towards(point, after, CORNER)}`;
  });
  return `M${points[0]}${corners.join("")}L${points.at(-1)}`;
}

function arrowhead([[x, y], [fromX, fromY]]) {
  const [dx, dy] = [Math.sign(fromX - x), Math.sign(fromY - y)];
  const wing = (side) => [
    x + dx * ARROW_LENGTH + side * dy * ARROW_HALF_WIDTH,
    y + dy * ARROW_LENGTH + side * dx * ARROW_HALF_WIDTH,
  ];
  return `M${x},${y}L${wing(1)}L${wing(-1)}Z`;
}

function drawSegment(parent, { arc, from, to, left, right, height }) {
  const group = addPainted(parent, "g", arc, "arc");
  const rise = from ? riser(from, -height) : [[left, -height]];
  const fall = to ? riser(to, -height) : [[right, -height]];
  addSvg(group, "path", { class: "line", d: roundedPath([...rise, ...fall.toReversed()]) });
  if (from?.isHead) addSvg(group, "path", { class: "head", d: arrowhead(rise) });
  if (to?.isHead) addSvg(group, "path", { class: "head", d: arrowhead(fall) });
}

function drawName(parent, { arc, nameX, height }) {
  const group = addPainted(parent, "g", arc, "role");
  const width = arc.nameWidth;
  addSvg(group, "rect", { x: nameX - width / 2, y: -height - 6, width, height: 12, rx: 3 });
  addText(group, arc.name, "role", nameX, -height + 3.5, "");
}

function headroom(row) {
  const towers = row.towers.map((tower) => tower.height + 5);
  const lanes = row.segments.map((segment) => segment.height + 12);
  return largest([...towers, ...lanes], -HIGHLIGHT_TOP);
}

function drawPassage(container, passage, selection, availableWidth) {
  const { towers, arcs } = buildTowers(selection);
  const rows = buildRows(passage, selection.nodes, towers, availableWidth);
  // A run too wide for any row makes the passage scroll sideways.
  const width = largest(
    rows.map((row) => row.right + ROW_MARGIN),
    availableWidth,
  );
  routeArcs(arcs, rows, width);
  const highlights = findHighlights(selection.nodes);

  container.replaceChildren();
  const svg = addSvg(container, "svg", { width, style: `--word-spacing: ${WORD_SPACING}px` });
  let y = 0;
  for (const row of rows) {
    y += headroom(row);
    const group = addSvg(svg, "g", { class: "row", transform: `translate(0 ${y})` });
    y += ROW_BOTTOM;
    for (const highlight of highlights) drawHighlight(group, row, highlight);
    for (const node of selection.nodes) drawGaps(group, row, node);
    for (const run of row.runs) addText(group, run.text, "words", run.x, BASELINE);
    for (const segment of row.segments) drawSegment(group, segment);
    for (const tower of row.towers) drawTower(group, tower);
    for (const segment of row.segments) if (segment.named) drawName(group, segment);
  }
  svg.setAttribute("height", y);
}
