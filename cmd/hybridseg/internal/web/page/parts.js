// Pieces that both the lists and the detail are made of.

import { address, linkTo, toStory, toThing } from "./address.js";
import { html } from "./dom.js";
import { count, roughClock } from "./words.js";

const opener = (kind, target) => (id, attributes, ...children) =>
  html("a", {
    href: linkTo({ ...target(id), ...attributes.going }), draggable: "false", "data-opens": `${kind} ${id}`,
    "aria-current": address[kind] === id, class: attributes.class, "data-type": attributes.type,
  }, children);

export const storyLink = opener("story", toStory);
export const thingLink = opener("thing", toThing);

export const outsideLink = (href, text) => html("a", { class: "outside", href, target: "_blank", rel: "noreferrer" }, text);

export const wikipediaLink = (title) =>
  title && outsideLink(`https://en.wikipedia.org/wiki/${encodeURIComponent(title.replaceAll(" ", "_"))}`, "Wikipedia");

export const badge = (status) => html("span", { class: "badge", "data-status": status }, status);

export const kindOf = ({ type, subtype }) => subtype?.replaceAll("_", " ") ?? type;

export function member({ kind, id, name, type, authors }, withCount) {
  const words = [html("bdi", {}, kind === "hashtag" && !name.startsWith("#") ? `#${name}` : name), withCount && html("small", {}, count(authors, "author"))];
  return html("li", { "data-key": id ?? name }, id ? thingLink(id, { class: "chip", type }, words) : html("span", { class: "chip" }, words));
}

const WITHOUT_TEXT = {
  expired: "A post's text is held only for the length of a window.",
  sensitive: "A text that is not fit for a screen is left out.",
  not_served: "Posts' text is not served here. The consumer's --text-for says who may read it.",
};

const platformOf = (url) => ({ "x.com": "X", "bsky.app": "Bluesky" })[new URL(url).host] ?? new URL(url).host;

export function quote({ id, url, text, lang, created_at: time }) {
  return html("figure", { "data-key": id },
    text && html("blockquote", { dir: "auto", lang: /^[a-z]{2}$/.test(lang) && lang }, text),
    html("figcaption", {},
      text && html("span", {}, roughClock(time)),
      URL.canParse(url) ? outsideLink(url, `Open on ${platformOf(url)}`) : html("span", { class: "id" }, `Post ${id}`)));
}

// samples quotes some posts, and gives once each reason why any has no text.
export function samples(posts) {
  const reasons = new Set(posts.map((post) => WITHOUT_TEXT[post.no_text]).filter(Boolean));
  return [posts.map(quote), [...reasons].map((reason) => html("p", { class: "note unquoted" }, reason))];
}
