// Wraps a passage into rows, spacing its words so that the towers above them fit.

const ROW_MARGIN = 10;
const HAN = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}";
// What a row does not break inside: a Chinese character with its punctuation, or a word.
// The limit on a word's length lets a sequence of bases wrap.
const WORD = new RegExp(
  `[“（《]*[${HAN}][，。、；：！？”）》]*\\s*|[^\\s${HAN}]{1,32}\\p{M}*\\s*|\\s+`,
  "gu",
);

/** Runs of text that stay on one row: words, joined where a mention of modest width spans them. */
function findRuns(characters, spans, widest) {
  const widthOf = (start, end) => textWidth(characters.slice(start, end).join(""), "words");
  const runs = [];
  let start = 0;
  for (const [word] of characters.join("").matchAll(WORD)) {
    const end = start + [...word].length;
    const previous = runs.at(-1);
    const inMention = spans.some(([from, to]) => from < start && start < to);
    if (inMention && widthOf(previous.start, end) < widest) previous.end = end;
    else runs.push({ start, end });
    start = end;
  }
  for (const run of runs) {
    run.text = characters.slice(run.start, run.end).join("");
    run.offsetOf = (position) => widthOf(run.start, Math.min(position, run.end));
    run.width = run.offsetOf(run.end);
  }
  return runs;
}

/** Centre a run's towers over their words; those that would collide share the displacement. */
function spreadTowers(run) {
  let edge = -Infinity;
  const displacements = run.towers.map((tower) => {
    tower.anchor = (run.offsetOf(tower.start) + run.offsetOf(tower.end)) / 2;
    tower.x = Math.max(tower.anchor, edge + tower.gapBefore + tower.left);
    edge = tower.x + tower.right;
    return tower.x - tower.anchor;
  });
  for (const tower of run.towers) tower.x -= largest(displacements) / 2;
}

/** The leftmost place in a row where a run clears both the words and the towers before it. */
function nextPlace(row, run) {
  const [tower] = run.towers;
  if (!tower) return row.wordsEnd;
  const previous = row.towers.at(-1);
  const clear = previous ? previous.x + previous.right + tower.gapBefore : ROW_MARGIN;
  return Math.max(row.wordsEnd, clear + tower.left - tower.x);
}

function buildRows(passage, nodes, towers, width) {
  // Offsets count code points, and a JavaScript string does not.
  const characters = [...passage.text.replace(/\s/g, " ")];
  const runs = findRuns(
    characters,
    nodes.flatMap((node) => node.spans),
    width / 2,
  );
  const towersOf = Map.groupBy(towers, (tower) => runs.findLast((run) => run.start <= tower.start));
  const rows = [];
  for (const run of runs) {
    run.towers = towersOf.get(run) ?? [];
    spreadTowers(run);
    const extent = largest(
      run.towers.map((tower) => tower.x + tower.right),
      run.width,
    );
    if (!rows.length || nextPlace(rows.at(-1), run) + extent > width - ROW_MARGIN) {
      rows.push({ index: rows.length, runs: [], towers: [], segments: [], wordsEnd: ROW_MARGIN });
    }
    const row = rows.at(-1);
    run.x = nextPlace(row, run);
    for (const tower of run.towers) {
      Object.assign(tower, { row, x: tower.x + run.x, anchor: tower.anchor + run.x });
    }
    row.runs.push(run);
    row.towers.push(...run.towers);
    row.wordsEnd = run.x + run.width;
    row.right = Math.max(row.right ?? 0, run.x + extent);
  }
  return rows;
}

/** The `[left, right]` that the characters from `start` to `end` take up in a row, if any. */
function extentInRow(row, start, end) {
  const runs = row.runs.filter((run) => run.start < end && start < run.end);
  if (!runs.length) return null;
  const [first, last] = [runs[0], runs.at(-1)];
  return [first.x + first.offsetOf(start), last.x + last.offsetOf(end)];
}
