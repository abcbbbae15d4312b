import { ask } from "./api.js";
import { byId, html } from "./dom.js";

const PAUSE_MS = 200;

// pieces boxes each entity, and each segment that overlaps none. Offsets count code points.
function pieces({ text, segments, entities }) {
  const points = [...text];
  const plain = segments.filter((s) => !entities.some((e) => s.start < e.end && e.start < s.end));
  const nodes = [];
  let at = 0;
  for (const span of [...entities, ...plain].sort((a, b) => a.start - b.start)) {
    nodes.push(points.slice(at, span.start).join(""), span.type
      ? html("mark", { "data-type": span.type }, span.text, html("span", { class: "type" }, span.type))
      : html("span", { class: "segment" }, span.text));
    at = span.end;
  }
  return [...nodes, points.slice(at).join("")];
}

async function tag() {
  const text = byId("post").value;
  let nodes;
  try {
    nodes = pieces(await ask("api/tag", { method: "POST", body: JSON.stringify({ text }) }));
  } catch (error) {
    nodes = [`Not tagged: ${error.message}.`];
  }
  if (text === byId("post").value) byId("tagged").replaceChildren(...nodes);
}

let timer;
byId("post").oninput = () => {
  clearTimeout(timer);
  timer = setTimeout(tag, PAUSE_MS);
};
tag();
