// Lists what makes a drawn page hard to read, measured on the browser's own geometry.
() => {
  const faults = [];
  // A glyph's bounds can reach a pixel past its advance.
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1.5 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5;
  const inside = (a, b) =>
    a.left >= b.left - 0.5 && a.right <= b.right + 0.5 && a.top >= b.top - 0.5 && a.bottom <= b.bottom + 0.5;
  const bounds = (element) => element.getBoundingClientRect();

  for (const svg of document.querySelectorAll("svg")) {
    const parts = [...svg.querySelectorAll(".box, .role rect, .words")].map((element) => ({
      name: (element.matches(".words") ? element : element.parentNode).textContent,
      place: bounds(element),
    }));
    parts.forEach(({ name, place }, index) => {
      if (!inside(place, bounds(svg))) faults.push(`${name} is cut off`);
      for (const other of parts.slice(0, index)) {
        if (overlap(place, other.place)) faults.push(`${name} overlaps ${other.name}`);
      }
    });
    for (const label of svg.querySelectorAll(".label")) {
      const [name, box] = [".name", ".box"].map((part) => bounds(label.querySelector(part)));
      if (!inside(name, box)) faults.push(`${label.textContent} spills out of its box`);
    }
    for (const line of svg.querySelectorAll(".line")) {
      const boxes = [...line.closest(".row").querySelectorAll(".box")].map((box) => box.getBBox());
      const length = line.getTotalLength();
      for (let along = 2; along < length - 2; along += 12) {
        const { x, y } = line.getPointAtLength(along);
        if (boxes.some((b) => b.x < x && x < b.x + b.width && b.y < y && y < b.y + b.height)) {
          faults.push("an arc runs through a label");
        }
      }
    }
  }
  return faults;
}
