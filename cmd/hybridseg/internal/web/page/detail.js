import { address as wanted, linkTo, stamp, toNothing } from "./address.js";
import { chart } from "./chart.js";
import { html } from "./dom.js";
import { badge, kindOf, member, samples, storyLink, thingLink, wikipediaLink } from "./parts.js";
import { endOf } from "./timeline.js";
import { capital, change, count, language, moment, number, since, standing, storyStanding } from "./words.js";

const MARGIN_SLIDES = 10;
const ALIASES = 8;
const PACES = { new: "it has just broken", rising: "talk is quickening", steady: "talk keeps its pace", fading: "talk is slowing" };

export function detail(view, { chosen }) {
  const { address, detail: subject } = view;
  if (!address.story && !address.thing) return [];
  const top = (kicker, title) => [
    html("div", { class: "top" }, html("p", { class: "kicker" }, kicker), html("a", { class: "button", href: linkTo(toNothing) }, "Close")),
    html("h2", { id: "detail-title", tabindex: -1, dir: "auto" }, title),
  ];
  if (!subject) return [top("", "Not found"), html("p", {}, `No window that is kept has this ${address.story ? "story" : "name"}.`)];
  const { record } = subject;
  const posts = record && chosen?.id === record.id ? chosen.posts : [];
  const [head, rest] = (address.story ? ofStory : ofThing)(subject, view, top);
  return html("div", { "data-key": address.story ?? address.thing, "data-type": subject.type },
    head, record ? figures(record, view) : absence(subject, view), history(subject, view),
    posts.length > 0 && part("What people are saying", samples(posts)),
    rest, record && languages(record.languages));
}

const part = (title, ...content) => html("div", { class: "part", "data-key": title }, html("h3", {}, title), content);

function ofStory({ title, started_at: started, record }, { window }, top) {
  const described = record?.things.filter((thing) => thing.description || thing.wikipedia) ?? [];
  return [
    top([record && badge(record.status), `Story ${since(record?.started_at ?? started, window?.window_end ?? started)}`], record?.title ?? title),
    [
      described.length > 0 && part("Who and what", described.map((thing) =>
        html("p", { class: "about", "data-key": thing.id }, html("span", {}, html("strong", {}, thing.name), thing.description && `: ${thing.description}`), wikipediaLink(thing.wikipedia)))),
      record && part("Members", html("ul", { class: "chips" }, record.members.map((m) => member(m, true)))),
    ],
  ];
}

function ofThing(thing, { window }, top) {
  const { record } = thing;
  const story = record && window?.stories.find((s) => s.members.some((m) => m.id === record.id));
  return [
    [
      top([html("span", { class: "type" }, kindOf(record ?? thing)), record?.trending_since && `bursting ${since(record.trending_since, record.window_end)}`], (record ?? thing).name),
      (thing.description || thing.wikipedia) && html("p", { class: "about" }, thing.description && html("span", {}, capital(thing.description)), wikipediaLink(thing.wikipedia)),
    ],
    [
      story && part("In the story", storyLink(story.id, { class: "chip" }, story.title)),
      record?.named_with.length > 0 && part("Named with", html("ul", { class: "chips" }, record.named_with.map((other) =>
        html("li", { "data-key": other.id }, thingLink(other.id, { class: "chip", type: other.type }, html("bdi", {}, other.name)))))),
      record?.aliases.length > 0 && part("Also written", html("p", { class: "note", dir: "auto" }, record.aliases.toSorted((a, b) => a.length - b.length).slice(0, ALIASES).join(", "))),
    ],
  ];
}

function figures(record, { slide }) {
  const figure = (key, value, ...notes) => html("p", { "data-key": key }, html("strong", {}, value), html("span", { class: "note" }, notes));
  const usual = record.members ? storyStanding(record) : standing(record);
  return html("div", { class: "measures" },
    figure("authors", count(record.authors, "author"), change(record, endOf(record) - slide) ?? count(record.posts, "post")),
    usual && figure("usual", usual, PACES[record.status] ?? `usually has about ${number(record.expected)}`));
}

function absence({ history: points }, { window, address }) {
  const now = window && points.find((p) => p.window_end === window.window_end);
  const peak = points.reduce((a, b) => (b.authors > a.authors ? b : a), points[0]);
  const words = now ? `${count(now.authors, "author")} in this window.` : `Not ${address.story ? "a story" : "among the names kept"} in this window.`;
  return html("p", { class: "absent" }, html("span", {}, words),
    peak && peak !== now && html("a", { class: "button", href: linkTo({ at: stamp(endOf(peak)) }) }, `Go to its peak, ${moment(endOf(peak))}`));
}

function history({ history: points }, { window, windows, slide }) {
  if (!points.length || !windows.length) return undefined;
  const latest = endOf(windows.at(-1));
  // Not the time that was loaded, which would pull the slider back between two presses of a key.
  const cursor = Math.min(Date.parse(wanted.at) || latest, latest);
  const hasUsual = points.some((p) => p.expected);
  return [
    chart({
      key: "history", label: "Time in its history", slide, cursor,
      from: Math.min(cursor, endOf(points[0]) - MARGIN_SLIDES * slide),
      to: Math.max(cursor, Math.min(latest, endOf(points.at(-1)) + MARGIN_SLIDES * slide)),
      points: points.map((p) => ({ time: endOf(p), value: p.authors, usual: p.expected, marked: true })),
      describe: (point) => (point ? count(point.value, "author") + (hasUsual ? `, usually ${number(point.usual)}` : "") : "none counted"),
    }),
    window && hasUsual && html("p", { class: "note", "data-key": "legend" }, "Bars are authors, and the line is what was usual."),
  ];
}

function languages(authors = {}) {
  const all = Object.values(authors).reduce((a, b) => a + b, 0);
  const largest = Object.entries(authors).sort(([, a], [, b]) => b - a).slice(0, 6);
  return all > 0 && part("Languages", html("ul", { class: "languages" }, largest.map(([code, n]) =>
    html("li", { "data-key": code }, html("span", {}, language(code)), html("progress", { max: all, value: n, "aria-hidden": true }), html("span", { class: "note" }, count(n, "author"))))));
}
