import { linkTo, stamp } from "./address.js";
import { sparkline } from "./chart.js";
import { html } from "./dom.js";
import { badge, kindOf, member, quote, storyLink, thingLink } from "./parts.js";
import { endOf } from "./timeline.js";
import { change, count, moment, since, standing, storyStanding, subjectOf } from "./words.js";

const EARLIER_STORIES = 8;
const PRESENT_NAMES = 12;

export const unfolded = { present: false };

const section = (key, title, ...content) =>
  html("section", { "data-key": key, id: key, "aria-labelledby": `${key}-title` }, html("h2", { id: `${key}-title`, tabindex: -1 }, title), content);

const rows = (items) => items.length > 0 && html("ol", { class: "rows card" }, items);
const nothing = (...words) => html("p", { class: "nothing card" }, words);

export function lists(view, posts) {
  if (view.found) return found(view);
  if (!view.window) return [];
  const before = endOf(view.window) - view.slide;
  return [
    stories(view, before, posts.lead),
    html("div", { class: "names" }, names(view, before)),
    earlier(view),
  ];
}

const isFiltered = ({ type, lang }) => Boolean(type || lang);

function stories({ window, windows, address }, before, leadPosts) {
  const cards = window.stories.map((story, i) => storyCard(story, before, i === 0, leadPosts?.id === story.id ? leadPosts.posts : []));
  if (cards.length) return section("stories", "Stories", html("ol", { class: "stories" }, cards));
  const busy = windows.findLast((w) => w.window_posts > 0 && endOf(w) < endOf(window));
  return section("stories", "Stories", window.window_posts === 0
    ? nothing("There were no posts in this window. ", busy && html("a", { href: linkTo({ at: stamp(endOf(busy)) }) }, `Go back to ${moment(endOf(busy))}`))
    : nothing(isFiltered(address) ? "No story fits these filters." : "No story is breaking in this window."));
}

function storyCard(story, before, isLead, posts) {
  const subject = subjectOf(story);
  return html("li", { class: `story card${isLead ? " lead" : ""}`, "data-key": story.id },
    html("p", { class: "kicker" }, badge(story.status), html("span", { class: "since" }, since(story.started_at, story.window_end))),
    html("h3", {}, storyLink(story.id, {}, html("bdi", {}, story.title))),
    subject?.description && html("p", { class: "about" }, `${subject.name}: ${subject.description}`),
    html("div", { class: "measure" },
      html("p", {},
        html("strong", {}, count(story.authors, "author")),
        html("span", { class: "note" }, [storyStanding(story), story.status !== "new" && change(story, before)].filter(Boolean).join(" · "))),
      sparkline(story.recent_authors)),
    posts.filter((post) => post.text).slice(0, 1).map(quote),
    story.members.length > 1 && html("ul", { class: "chips", "aria-label": "Members" }, story.members.map((m) => member(m))));
}

// earlier lists the stories that have led a window before this one, each at its height.
function earlier({ window, windows, address }) {
  const peaks = new Map();
  for (const w of windows) {
    if (w.lead && endOf(w) < endOf(window) && w.lead.authors > (peaks.get(w.lead.id)?.lead.authors ?? 0)) peaks.set(w.lead.id, w);
  }
  for (const story of window.stories) [story.id, ...(story.former_ids ?? [])].forEach((id) => peaks.delete(id));
  const largest = [...peaks.values()].sort((a, b) => b.lead.authors - a.lead.authors).slice(0, EARLIER_STORIES);
  return largest.length > 0 && !isFiltered(address) && section("earlier", "Earlier stories", rows(largest.sort((a, b) => endOf(b) - endOf(a)).map((w) =>
    pastRow(storyLink, { id: w.lead.id, name: w.lead.title, authors: w.lead.authors, peak_at: w.window_end }))));
}

function names({ window, address }, before) {
  const { bursting = [], present = [] } = Object.groupBy(window.top, (r) => (r.trending_since ? "bursting" : "present"));
  // Not by authors, or an advert that many accounts copy would come first.
  const shown = present.toSorted((a, b) => b.voices - a.voices).slice(0, unfolded.present ? undefined : PRESENT_NAMES);
  return [
    section("bursting", "Bursting names", rows(bursting.map((r) => nameRow(r, before))) ||
      nothing(isFiltered(address) ? "No bursting name fits these filters." : "No name is well above its usual level.")),
    shown.length > 0 && section("present", "Present, but not bursting", rows(shown.map((r) => nameRow(r, before))),
      present.length > PRESENT_NAMES && html("button", { type: "button", id: "unfold" }, unfolded.present ? "Show fewer" : `Show all ${present.length}`)),
  ];
}

function nameRow(record, before) {
  return html("li", { "data-key": record.id }, thingLink(record.id, { class: "row", type: record.type },
    html("span", { class: "what" },
      html("bdi", { class: "name" }, record.name),
      html("span", { class: "note" }, html("span", { class: "type" }, kindOf(record)), record.trending_since && standing(record) && ` · ${standing(record)}`)),
    sparkline(record.recent_authors),
    html("span", { class: "figures" }, count(record.authors, "author"), html("span", { class: "note change" }, change(record, before)))));
}

function pastRow(link, { id, name, type, authors, peak_at: peak }) {
  return html("li", { "data-key": id }, link(id, { class: "row past", type, going: { at: stamp(peak) } },
    html("span", { class: "what" }, html("bdi", { class: "name" }, name), type && html("span", { class: "note type" }, type)),
    html("span", { class: "figures" }, count(authors, "author"), html("span", { class: "note" }, `at ${moment(peak)}`))));
}

function found({ found: { stories: told, things }, address }) {
  const none = (noun) => nothing(`No ${noun} that is kept has “${address.q}” in it.`);
  return [
    section("found-stories", "Stories found, each at its peak", rows(told.map((m) => pastRow(storyLink, m))) || none("story")),
    section("found-names", "Names found, each at its peak", rows(things.map((m) => pastRow(thingLink, m))) || none("name")),
  ];
}
