import { ask } from "./api.js";
import { byId, draw, html } from "./dom.js";
import { count } from "./words.js";

const PAUSE_MS = 250;

const isSame = (a, b) => a.start === b.start && a.end === b.end && a.type === b.type;

// boxes returns each entity, and each segment that overlaps none.
const boxes = ({ segments, entities }) =>
  [...entities, ...segments.filter((s) => !entities.some((e) => s.start < e.end && e.start < s.end))].sort((a, b) => a.start - b.start);

// Offsets count code points.
function pieces(text, spans, changed = []) {
  const points = [...text];
  const nodes = [];
  let at = 0;
  for (const span of spans) {
    const attributes = { class: `segment${changed.includes(span) ? " learned" : ""}`, "data-type": span.type };
    nodes.push(points.slice(at, span.start).join(""), html(span.type ? "mark" : "span", attributes, span.text, span.type && html("span", { class: "type" }, span.type)));
    at = span.end;
  }
  return html("p", { class: "pieces", dir: "auto" }, nodes, points.slice(at).join(""));
}

function readings(answer) {
  const alone = boxes(answer);
  const first = html("div", { id: "alone" }, html("h3", {}, "Read alone"), pieces(answer.text, alone));
  if (!answer.in_window) return [first, html("p", { class: "note" }, "The present window cannot be read now.")];
  const { posts } = answer.in_window;
  const together = boxes(answer.in_window);
  const changed = together.filter((span) => !alone.some((other) => isSame(span, other)));
  const lessons = changed.slice(0, 3).map((span) => `“${span.text}” as ${span.type ? `a name (${span.type})` : "a segment"}`);
  return [
    first,
    html("div", { id: "in-window" },
      html("h3", {}, posts ? `With the present window (${count(posts, "post")})` : "With what the stream has taught (no window is open)"),
      pieces(answer.text, together, changed)),
    html("p", { class: "note" }, "Each box is a segment. ", lessons.length ? `Only with the window does it read ${lessons.join(", ")}.` : "The window changes nothing in this post."),
  ];
}

async function tag() {
  const text = byId("post").value;
  let nodes;
  try {
    nodes = text.trim() && readings(await ask("api/tag", { method: "POST", body: JSON.stringify({ text, in_window: true }) }));
  } catch (error) {
    nodes = html("p", { class: "caution" }, error.status === 413 ? "Not read: the box takes up to 16 KiB of text, and this is more." : `Not read: ${error.message}.`);
  }
  if (text === byId("post").value) draw(byId("tagged"), nodes);
}

let timer;
let isUntouched = true;

byId("post").onfocus = () => (isUntouched = false);
byId("post").oninput = () => {
  isUntouched = false;
  clearTimeout(timer);
  timer = setTimeout(tag, PAUSE_MS);
};
byId("again").onclick = tag;
tag();

// suggest fills the box, once, with a post about a name that the window is likeliest to have taught.
export function suggest(records) {
  const bursting = records.filter((r) => r.trending_since && !r.warming);
  const record = bursting.find((r) => r.name.includes(" ") && !r.wikipedia) ?? bursting[0];
  if (!record || !isUntouched) return;
  isUntouched = false;
  byId("post").value = `why is everyone talking about ${record.name.toLowerCase()}`;
  tag();
}
