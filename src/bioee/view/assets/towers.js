// A tower is the stack of labels that share a span and a type, such as several events on one
// trigger. Towers stand side by side and arcs go around them, so no line crosses a label.
// Here x counts from the tower's centre, and heights count upwards from its foot.

const BOX_HEIGHT = 17;
const BOX_GAP = 3;
const BOX_PADDING = 7;
const TOWER_GAP = 7;
const TOP_PORT_PITCH = 12;
const SIDE_PORT_PITCH = 6;
const SIDE_CLEARANCE = 5;
const ROLE_PADDING = 3;
const ROLE_CLEARANCE = 8;
const BADGES = { negated: "NOT", speculated: "MAYBE" };

function makeBox(node) {
  const badges = Object.entries(BADGES)
    .filter(([name]) => node[name])
    .map(([name, text]) => ({ name, text, width: textWidth(text, "badge") + 8 }));
  const badgesWidth = sum(badges.map((badge) => badge.width + 2));
  const width = textWidth(labelText(node), "label") + badgesWidth + 2 * BOX_PADDING;
  return { node, badges, badgesWidth, width, ports: [] };
}

/** Towers in reading order. A discontinuous mention has its label over its first piece. */
function groupTowers(nodes) {
  const groups = Map.groupBy(nodes, (node) => `${node.spans[0]} ${node.typeKey}`);
  const towers = [...groups.values()].map((members) => {
    const [start, end] = members[0].spans[0];
    return { start, end, boxes: members.map(makeBox), gapBefore: TOWER_GAP };
  });
  towers.sort((a, b) => a.start + a.end - b.start - b.end);
  towers.forEach((tower, index) => {
    tower.index = index;
    for (const box of tower.boxes) box.tower = tower;
  });
  return towers;
}

/** A port's `side` is -1 or 1: the way its arc leaves. Arcs of one `trunk` share their port. */
function takePort(box, side, isHead, trunk) {
  const shared = trunk && box.ports.find((port) => port.side === side && port.trunk === trunk);
  if (!shared) box.ports.push({ box, side, isHead, trunk });
  return shared || box.ports.at(-1);
}

function connect(link, boxOf) {
  const [source, target] = [boxOf.get(link.source), boxOf.get(link.target)];
  const distance = target.tower.index - source.tower.index;
  const side = Math.sign(distance) || 1;
  const { kind, verdict } = link.owner;
  // Like relations from one mention branch off one line: a drug may interact with a list of twenty.
  const origin = takePort(source, side, false, kind !== "event" && `${link.name} ${verdict}`);
  const ends = [origin, takePort(target, -side, kind !== "equivalence")];
  const [first, last] = side > 0 ? ends : ends.reverse();
  const arc = { ...link, origin, first, last, reach: Math.abs(distance) };
  arc.nameWidth = textWidth(link.name, "role") + 2 * ROLE_PADDING;
  for (const port of ends) if (!port.arc || port.arc.reach < arc.reach) port.arc = arc;
  return arc;
}

/** Orders ports so that their arcs nest: the longest first, then those between higher boxes. */
function outermostFirst({ arc: a }, { arc: b }) {
  const level = (arc) => arc.first.box.level + arc.last.box.level;
  return b.reach - a.reach || level(b) - level(a);
}

/** The top box takes its arcs from above, the longest in the middle so that they nest. */
function placeTopPorts(box, tower) {
  const ports = box.ports.toSorted((a, b) => a.side - b.side || a.side * outermostFirst(a, b));
  ports.forEach((port, index) => {
    port.x = (index - (ports.length - 1) / 2) * TOP_PORT_PITCH;
    port.height = tower.height;
  });
}

/** Covered boxes take their arcs from the side, the lowest farthest out. Returns the room used. */
function placeSidePorts(boxes, tower, side) {
  let room = 0;
  for (const box of boxes.toReversed()) {
    const ports = box.ports.filter((port) => port.side === side).sort(outermostFirst);
    ports.forEach((port, index) => {
      room += SIDE_PORT_PITCH + (room ? 0 : SIDE_CLEARANCE);
      port.wall = (side * tower.width) / 2;
      port.x = port.wall + side * room;
      port.height = box.foot + box.height * (1 - (index + 0.5) / ports.length);
    });
  }
  return room;
}

/** The busiest box goes on top, where arcs have the most room. */
function stackBoxes({ boxes }) {
  boxes.sort((a, b) => a.ports.length - b.ports.length);
  boxes.forEach((box, level) => (box.level = level));
}

function measureTower(tower) {
  const top = tower.boxes.at(-1);
  const covered = tower.boxes.slice(0, -1);
  const widths = tower.boxes.map((box) => box.width);
  tower.width = largest(widths, (top.ports.length + 1) * TOP_PORT_PITCH);
  let foot = 0;
  for (const box of tower.boxes) {
    const perSide = [-1, 1].map((side) => box.ports.filter((port) => port.side === side).length);
    box.height = Math.max(BOX_HEIGHT, box === top ? 0 : largest(perSide) * SIDE_PORT_PITCH);
    box.foot = foot;
    foot += box.height + BOX_GAP;
  }
  tower.height = foot - BOX_GAP;
  placeTopPorts(top, tower);
  tower.left = tower.width / 2 + placeSidePorts(covered, tower, -1);
  tower.right = tower.width / 2 + placeSidePorts(covered, tower, 1);
}

/** Keep linked neighbours far enough apart for the name of the arc between them. */
function makeRoomForName({ first, last, reach, nameWidth }) {
  if (reach !== 1) return;
  const [left, right] = [first.box.tower, last.box.tower];
  const overTowers = left.right - first.x + right.left + last.x;
  right.gapBefore = Math.max(right.gapBefore, nameWidth + 2 * ROLE_CLEARANCE - overTowers);
}

function buildTowers({ nodes, links }) {
  const towers = groupTowers(nodes);
  const boxOf = new Map(towers.flatMap((tower) => tower.boxes.map((box) => [box.node, box])));
  const arcs = links.map((link) => connect(link, boxOf));
  towers.forEach(stackBoxes);
  towers.forEach(measureTower);
  arcs.forEach(makeRoomForName);
  return { towers, arcs };
}
