import { ask } from "./api.js";
import { byId, draw, html } from "./dom.js";
import { count } from "./words.js";

const PAUSE_MS = 250;
const [SUGGESTIONS, SUGGESTED_LINES] = [10, 12];

const read = (text) => ask("api/tag", { method: "POST", body: JSON.stringify({ text, in_window: true }) });

const isSame = (a, b) => a.start === b.start && a.end === b.end && a.type === b.type;

// boxes returns each entity, and each segment that overlaps none.
const boxes = ({ segments, entities }) =>
  [...entities, ...segments.filter((s) => !entities.some((e) => s.start < e.end && e.start < s.end))].sort((a, b) => a.start - b.start);

// lessonsIn returns the boxes that a post has only with the window.
function lessonsIn(answer) {
  const alone = boxes(answer);
  return boxes(answer.in_window).filter((span) => !alone.some((other) => isSame(span, other)));
}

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
  const first = html("div", { id: "alone" }, html("h3", {}, "Read alone"), pieces(answer.text, boxes(answer)));
  if (!answer.in_window) return [first, html("p", { class: "note" }, "The present window cannot be read now.")];
  const { posts } = answer.in_window;
  const changed = lessonsIn(answer);
  const lessons = changed.slice(0, 3).map((span) => `“${span.text}” as ${span.type ? `a name (${span.type})` : "a segment"}`);
  return [
    first,
    html("div", { id: "in-window" },
      html("h3", {}, posts ? `With the present window (${count(posts, "post")})` : "With what the stream has taught (no window is open)"),
      pieces(answer.text, boxes(answer.in_window), changed)),
    html("p", { class: "note" }, "Each box is a segment. ", lessons.length ? `Only with the window does it read ${lessons.join(", ")}.` : "The window changes nothing in this post."),
  ];
}

async function tag() {
  const text = byId("post").value;
  let nodes;
  try {
    nodes = text.trim() && readings(await read(text));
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

let suggestionsLeft = SUGGESTIONS;

// suggest fills an untouched box with a post that shows what a window has taught. It tries several
// in one request, as the lines of one post.
export async function suggest({ stories, top }) {
  const terms = [...stories.flatMap((story) => story.members), ...top].filter((term) => term.kind !== "hashtag");
  const lines = [...new Set(terms.map((term) => `why is everyone talking about ${term.name.toLowerCase()}`))].slice(0, SUGGESTED_LINES);
  if (!lines.length || !isUntouched || suggestionsLeft-- <= 0) return;
  const answer = await read(lines.join("\n")).catch(() => undefined);
  const lessons = answer?.in_window ? lessonsIn(answer) : [];
  const lesson = lessons.find((span) => span.type) ?? lessons[0];
  if (!lesson || !isUntouched) return;
  isUntouched = false;
  byId("post").value = lines[[...answer.text].slice(0, lesson.start).filter((point) => point === "\n").length];
  tag();
}
