// Cuts each arc into one segment per row, and gives each segment a height and a place for its name.

const LANE_PITCH = 14;
const FIRST_LANE = BOX_HEIGHT + 15;
const TOWER_CLEARANCE = 11;
const LINE_MARGIN = 1.5;

function portX(port) {
  return port.box.tower.x + port.x;
}

/** An arc leaves a row at its right edge and comes back at the left edge of the next. */
function cutArc(arc, rows, width) {
  const ports = [arc.first, arc.last];
  ports.sort((a, b) => a.box.tower.row.index - b.box.tower.row.index || portX(a) - portX(b));
  const [top, bottom] = ports.map((port) => port.box.tower.row);
  const segments = rows.slice(top.index, bottom.index + 1).map((row) => {
    const [from, to] = [row === top ? ports[0] : null, row === bottom ? ports[1] : null];
    const [left, right] = [from ? portX(from) : 0, to ? portX(to) : width];
    row.segments.push({ arc, from, to, left, right, length: right - left });
    return row.segments.at(-1);
  });
  const longest = largest(segments.map((segment) => segment.length));
  for (const segment of segments) {
    segment.named = segment.length >= Math.min(longest, arc.nameWidth + 2 * ROLE_CLEARANCE);
    const half = Math.max(segment.length, segment.named ? arc.nameWidth : 0) / 2;
    const centre = Math.max(half, Math.min((segment.left + segment.right) / 2, width - half));
    segment.claim = [centre - half, centre + half];
    segment.nameX = centre;
  }
}

/** Segments that branch off one port run as one line, named once. Shortest lines first. */
function findLines(row) {
  const shortestFirst = (a, b) => a.length - b.length;
  const byOrigin = Map.groupBy(row.segments.toSorted(shortestFirst), (s) => s.arc.origin);
  const lines = [...byOrigin.values()].map((segments) => {
    for (const repeat of segments.filter((s) => s.named).slice(1)) repeat.named = false;
    const edges = segments.flatMap((segment) => segment.claim);
    const [left, right] = [Math.min(...edges) - LINE_MARGIN, Math.max(...edges) + LINE_MARGIN];
    return { segments, left, right, length: segments.at(-1).length };
  });
  return lines.sort(shortestFirst);
}

/** Each line takes the lowest free lane that clears the towers beneath it. */
function assignLanes(row) {
  const placed = [];
  for (const { segments, left, right } of findLines(row)) {
    const beneath = row.towers.filter((t) => t.x - t.left < right && left < t.x + t.right);
    const lowest = largest(beneath.map((tower) => tower.height + TOWER_CLEARANCE));
    const rivals = placed.filter((line) => line.left < right && left < line.right);
    const taken = new Set(rivals.map((rival) => rival.height));
    let height = beneath.length ? FIRST_LANE : FIRST_LANE - 2 * LANE_PITCH;
    while (height < lowest || taken.has(height)) height += LANE_PITCH;
    for (const segment of segments) segment.height = height;
    placed.push({ left, right, height });
  }
}

/** Move a name from the middle of its segment to the nearest stretch that no other arc crosses. */
function placeName(segment, row) {
  const crossings = row.segments
    .filter((other) => other !== segment && other.height >= segment.height)
    .flatMap((other) => [other.from, other.to].filter(Boolean).map(portX));
  const half = segment.arc.nameWidth / 2;
  const middle = segment.nameX;
  const isFree = (x) =>
    Math.abs(x - middle) <= segment.length / 2 - half - ROLE_CLEARANCE &&
    crossings.every((crossing) => Math.abs(crossing - x) > half + 1);
  const places = [middle, ...crossings.flatMap((x) => [x - half - 4, x + half + 4])];
  places.sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle));
  segment.nameX = places.find(isFree) ?? middle;
}

function routeArcs(arcs, rows, width) {
  for (const arc of arcs) cutArc(arc, rows, width);
  for (const row of rows) {
    assignLanes(row);
    for (const segment of row.segments) placeName(segment, row);
  }
}
