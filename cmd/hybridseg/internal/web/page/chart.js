import { html, svg } from "./dom.js";
import { clock, day, moment, number } from "./words.js";

const LEAST_SLOTS = 30;
const HEIGHT = 100;

const bar = (x, width, height) => `M${x} ${HEIGHT}v${-height}h${width}v${height}z`;
const stretched = (slots) => ({ viewBox: `0 0 ${slots} ${HEIGHT}`, preserveAspectRatio: "none", "aria-hidden": true });

export function sparkline(values) {
  const peak = Math.max(1, ...values);
  const bars = values.map((value, i) => bar(i, 0.75, Math.max(3, (HEIGHT * value) / peak)));
  return svg("svg", { class: "spark", ...stretched(values.length) }, svg("path", { d: bars.join("") }));
}

// pointed holds, by chart, the time that the mouse is over.
export const pointed = {};

// timeAt returns the time of a chart's slot.
export const timeAt = (slider, slot) => Number(slider.dataset.from) + slot * Number(slider.dataset.slide);

// chart draws points of {time, value, usual, marked} on a true scale of time, so a silence is a gap.
// A slider lies over it: the mouse, a finger and the arrow keys all move the page to a bar's time.
export function chart({ key, label, legend, points, from, to, slide, cursor, describe }) {
  const slots = Math.max(LEAST_SLOTS, Math.ceil((to - from) / slide) + 1);
  const start = to - (slots - 1) * slide;
  const slotOf = (time) => Math.round((time - start) / slide);
  const shown = points.filter((p) => p.time >= start && p.time <= to);
  const peak = Math.max(1, ...shown.flatMap((p) => [p.value, p.usual ?? 0]));
  const scale = (value) => (HEIGHT * value) / peak;
  const width = slots > 150 ? Math.max(1, slots / 1000) : 0.8;
  const bars = (some) => some.map((p) => bar(slotOf(p.time) + 0.5 - width / 2, width, scale(p.value))).join("");
  const usual = shown.filter((p) => p.usual).map((p) => `M${slotOf(p.time)} ${HEIGHT - scale(p.usual)}h1`);
  const reading = (time) => `${moment(time)}: ${describe(shown.find((p) => slotOf(p.time) === slotOf(time)))}`;
  const middle = start + Math.floor(slots / 2) * slide;

  return html("div", { class: "chart", "data-key": key },
    html("p", { class: "readout" }, html("span", { class: "reading" }, reading(pointed[key] ?? cursor)),
      html("span", { class: "peak" }, html("span", { class: "legend" }, legend && `${legend} · `), `peak ${number(peak)}`)),
    html("div", { class: "plot" },
      svg("svg", stretched(slots),
        svg("path", { class: "bars", d: bars(shown.filter((p) => !p.marked)) }),
        svg("path", { class: "marked", d: bars(shown.filter((p) => p.marked)) }),
        svg("path", { class: "usual", d: usual.join("") }),
        svg("path", { class: "cursor", d: `M${slotOf(cursor) + 0.5} -8V${HEIGHT}` })),
      html("input", {
        type: "range", min: 0, max: slots - 1, value: slotOf(cursor), "aria-label": label, "aria-valuetext": reading(cursor),
        "data-chart": key, "data-from": start, "data-slide": slide,
      })),
    html("p", { class: "axis", "aria-hidden": true },
      html("span", {}, moment(start)), html("span", {}, day(middle) === day(start) ? clock(middle) : moment(middle)), html("span", {}, moment(to))));
}
