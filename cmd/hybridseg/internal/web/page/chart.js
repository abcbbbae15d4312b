import { clock, count, svg } from "./dom.js";

// A history is a list of {end, record}, oldest first. record is undefined where the entity
// was not in that window's top list.

const authorsOf = (point) => point.record?.authors ?? 0;

export function sparkline(history) {
  const slots = 16;
  const recent = history.slice(-slots);
  const peak = Math.max(1, ...recent.map(authorsOf));
  const bars = recent.map((point, i) => {
    const height = Math.max(0.5, (20 * authorsOf(point)) / peak);
    return svg("rect", { x: 4 * (slots - recent.length + i), y: 20 - height, width: 3, height });
  });
  return svg("svg", { class: "spark", viewBox: `0 0 ${4 * slots} 20`, "aria-hidden": true }, ...bars);
}

export function chart(history) {
  const [left, right, top, bottom] = [40, 400, 10, 150];
  const peak = Math.ceil(Math.max(1, ...history.flatMap((p) => [authorsOf(p), p.record?.expected ?? 0])));
  const step = (right - left) / Math.max(history.length, 12);
  const x = (i) => right - (history.length - i) * step;
  const y = (value) => bottom - ((bottom - top) * value) / peak;
  const label = (atX, atY, anchor, text) => svg("text", { x: atX, y: atY, "text-anchor": anchor }, text);

  const axes = [0, peak].flatMap((value) => [
    svg("line", { class: "grid", x1: left, x2: right, y1: y(value), y2: y(value) }),
    label(left - 5, y(value) + 4, "end", value.toLocaleString("en", { notation: "compact" })),
  ]);
  const marks = history.flatMap(({ end, record }, i) => {
    if (!record) return [];
    const title = svg("title", {}, `${clock(end)}: ${count(record.authors, "author")}, ${record.expected} expected`);
    return [
      svg("rect", { x: x(i), y: y(record.authors), width: step * 0.8, height: bottom - y(record.authors) }, title),
      svg("line", { class: "expected", x1: x(i), x2: x(i) + step * 0.8, y1: y(record.expected), y2: y(record.expected) }),
    ];
  });
  const times = [label(right, bottom + 16, "end", clock(history.at(-1).end))];
  if (history.length > 3) times.push(label(x(0), bottom + 16, "start", clock(history[0].end)));
  const legend = label((left + right) / 2, bottom + 34, "middle", "Bars: authors while in the top 50. Lines: expected.");
  return svg("svg", { viewBox: "0 0 400 190", role: "img", "aria-label": "Authors in recent windows" },
    ...axes, ...marks, ...times, legend);
}
