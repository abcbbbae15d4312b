// Strings given to these helpers become text nodes, so a post can never become markup.

export const byId = (id) => document.getElementById(id);

export const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const isAbsent = (value) => value === undefined || value === null || value === false || value === "";

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) if (value !== undefined && value !== false) element.setAttribute(name, value);
  element.append(...children.flat(Infinity).filter((child) => !isAbsent(child)));
  return element;
}

// draw gives an element new children, or hides it if there are none. It keeps each node that has a
// counterpart among them, and so whatever the reader has focused or selected.
export function draw(element, ...children) {
  const focused = document.activeElement;
  const hadFocus = element.contains(focused);
  const selection = getSelection();
  const ends = [selection.anchorNode, selection.anchorOffset, selection.focusNode, selection.focusOffset];
  const hadSelection = !selection.isCollapsed && element.contains(ends[0]) && element.contains(ends[2]);

  reconcile(element, html("div", {}, children));
  element.hidden = !element.hasChildNodes();

  // A node that has moved has lost both.
  if (hadFocus && document.activeElement !== focused) successorOf(focused, element)?.focus({ preventScroll: true });
  const fits = (node, offset) => node.isConnected && offset <= (node.length ?? node.childNodes.length);
  const isSame = ends.every((end, i) => end === [selection.anchorNode, selection.anchorOffset, selection.focusNode, selection.focusOffset][i]);
  if (hadSelection && !isSame && fits(ends[0], ends[1]) && fits(ends[2], ends[3])) selection.setBaseAndExtent(...ends);
}

function successorOf(focused, within) {
  if (focused.isConnected) return focused;
  const { opens } = focused.dataset;
  return (opens && within.querySelector(`[data-opens="${CSS.escape(opens)}"]`)) ?? within.querySelector("[tabindex='-1']");
}

const keyOf = (node) => `${node.nodeName} ${node.dataset?.key ?? node.dataset?.opens ?? node.classList?.[0]}`;

function reconcile(parent, model) {
  const old = Map.groupBy(parent.childNodes, keyOf);
  const nodes = [...model.childNodes].map((wanted) => {
    const node = old.get(keyOf(wanted))?.shift();
    return node ? imitate(node, wanted) : wanted;
  });
  for (const unused of old.values()) unused.forEach((node) => node.remove());
  nodes.forEach((node, i) => parent.childNodes[i] === node || parent.insertBefore(node, parent.childNodes[i] ?? null));
}

function imitate(node, model) {
  if (node.nodeType === Node.TEXT_NODE) {
    if (node.data !== model.data) node.data = model.data;
    return node;
  }
  for (const name of node.getAttributeNames()) if (!model.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of model.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  if (node.type === "range") node.value = model.getAttribute("value");
  reconcile(node, model);
  return node;
}
