import { linkTo, stamp } from "./address.js";
import { chart } from "./chart.js";
import { html } from "./dom.js";
import { clock, count, date, span, zone } from "./words.js";

const DAY_MS = 86_400_000;

export const endOf = (window) => Date.parse(window.window_end);

// atFor returns the address's time for the window nearest to some time: none for the latest.
export function atFor(time, windows) {
  const at = Math.max(time, endOf(windows[0]));
  return at < endOf(windows.at(-1)) ? stamp(at) : undefined;
}

export function timeline({ window, windows, slide }, at) {
  if (!windows.length) return [];
  const latest = endOf(windows.at(-1));
  const cursor = Math.min(Date.parse(at) || latest, latest);
  const step = (name, symbol, to) =>
    html("a", { class: "button", "data-key": name, "aria-label": name, "aria-disabled": !to, href: linkTo(to ? { at: atFor(endOf(to), windows) } : {}) }, symbol);
  const shown = window ? endOf(window) : cursor;
  return [
    html("div", { class: "when" },
      window ? heading(window) : html("h2", {}, "No window is kept from that time"),
      step("Earlier window", "‹", windows.findLast((w) => endOf(w) < shown)),
      step("Later window", "›", windows.find((w) => endOf(w) > shown))),
    chart({
      key: "day", legend: "coloured if there was a story", label: "Time of the window shown", slide, cursor, to: latest, from: Math.max(endOf(windows[0]), latest - DAY_MS),
      points: windows.map((w) => ({ time: endOf(w), value: w.window_posts, marked: w.lead, title: w.lead?.title })),
      describe: (point) => (point?.value ? [count(point.value, "post"), point.title].filter(Boolean).join(" · ") : "no posts"),
    }),
  ];
}

function heading({ window_start: start, window_end: end, window_posts: posts, window_authors: authors }) {
  return html("div", { class: "window" },
    html("h2", {}, `${clock(start)} to ${clock(end)}`),
    html("p", { class: "note" }, `${date(end)}, ${zone(end)}`),
    html("p", { class: "note" }, `${count(posts, "post")} by ${count(authors, "author")}`));
}

export function cautions({ window }) {
  return [
    window?.final === false && html("p", { "data-key": "open" }, "Provisional: this window is still open, so its figures may change."),
    window?.warming && window.window_posts > 0 && html("p", {}, "Still learning what is usual, so every name looks like a burst."),
  ];
}

export function gettingStarted({ status: { state, input, slide_seconds: slide }, windows }) {
  if (windows.length) return [];
  if (state === "filling") {
    return [html("h2", {}, "Posts are arriving"), html("p", {}, `The first window closes once they span about ${span(1000 * slide)}, or when they pause.`)];
  }
  const produce = input && `hybridseg produce --brokers ${input.brokers.join(",")} --input-topic ${input.topic}`;
  return [
    html("h2", {}, "No posts yet"),
    input && [
      html("p", {}, "Send this consumer a file of posts:"),
      html("pre", {}, `${produce} posts.jsonl`),
      html("p", {}, "Or follow Bluesky as it happens:"),
      html("pre", {}, `${produce} --from bluesky`),
      html("p", { class: "note" }, `Any Kafka producer can write to the topic ${input.topic}. If your brokers need TLS or a password, add the --kafka flags that you gave to run.`),
    ],
  ];
}
