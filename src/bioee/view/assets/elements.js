// Elements, colours and text measures. A user's text enters the page only here, as text nodes.

const FAMILY = getComputedStyle(document.documentElement).fontFamily;
const FONTS = {
  words: `16px ${FAMILY}`,
  label: `600 11px ${FAMILY}`,
  badge: `700 8.5px ${FAMILY}`,
  role: `500 10.5px ${FAMILY}`,
};
const WORD_SPACING = 2.5; // room for the borders of neighbouring highlights
const VERDICT_SIGNS = { hit: "✓ ", false: "✕ " };
const ruler = document.createElement("canvas").getContext("2d");

function textWidth(text, font) {
  ruler.font = FONTS[font];
  const spaces = font === "words" ? text.split(" ").length - 1 : 0;
  return ruler.measureText(text).width + spaces * WORD_SPACING;
}

function fillElement(element, parent, attributes, text) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

function addHtml(parent, tag, attributes = {}, text = "") {
  return fillElement(document.createElement(tag), parent, attributes, text);
}

function addSvg(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fillElement(element, parent, attributes, text);
}

function readableType(type) {
  return type.replaceAll("_", " ");
}

function labelText(item) {
  return (VERDICT_SIGNS[item.verdict] ?? "") + readableType(item.type);
}

/** The attributes that colour an item: by its verdict if it has one, or else by its type's hue. */
function paint(item, classes) {
  const tone = item.verdict ?? (item.hue === undefined ? "neutral" : "");
  const style = tone ? "" : `--hue: ${item.hue}`;
  return { class: `painted ${classes} ${item.kind} ${tone}`, style };
}

function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}

function largest(values, least = 0) {
  return values.reduce((most, value) => Math.max(most, value), least);
}
