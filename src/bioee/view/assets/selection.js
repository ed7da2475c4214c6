// What the score slider and the type filter leave of a passage.

function passesSlider(item, filter) {
  return !filter.threshold || (item.floor ?? 1) >= filter.threshold;
}

/** The prediction that is drawn in place of a gold item, for as long as one passes the slider. */
function standIn(item, filter) {
  return item.foundBy?.find((prediction) => passesSlider(prediction, filter));
}

function isShown(item, filter) {
  return (
    passesSlider(item, filter) && !standIn(item, filter) && !filter.hiddenTypes.has(item.typeKey)
  );
}

/** The entities and events to draw, and the links between them, each with the item that owns it. */
function select(passage, filter) {
  const shown = passage.items.filter((item) => isShown(item, filter));
  const links = shown.flatMap((owner) => {
    const ends = owner.links.map(([role, node]) => [role, standIn(node, filter) ?? node]);
    if (owner.spans.length)
      return ends.map(([name, target]) => ({ owner, name, source: owner, target }));
    const [source, target] = ends.map(([, node]) => node);
    return [{ owner, name: labelText(owner), source, target }];
  });
  return {
    nodes: shown.filter((item) => item.spans.length),
    links: links.filter((link) => isShown(link.source, filter) && isShown(link.target, filter)),
  };
}
