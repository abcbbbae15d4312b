import { linkTo } from "./address.js";
import { html } from "./dom.js";
import { moment, span } from "./words.js";

const PATIENCE_MS = 7000;

const TROUBLES = {
  stalled: "The consumer cannot read posts or publish windows. Kafka may be down.",
  unreadable: "The consumer cannot reach Redis.",
};

// freshness says how old the drawn view is. contact is the last status, when it came by this
// machine's clock, and what has failed since.
export function freshness(view, { status, at, problem }) {
  const silence = Date.now() - at;
  const now = status ? Date.parse(status.now) + silence : Date.now();
  const ago = (time) => `${span(now - Date.parse(time))} ago`;
  const { published_at: published, window_end: newest } = view?.status ?? {};
  const updated = published ? `Updated ${ago(published)}.` : "";
  const from = newest && now > Date.parse(newest) && `The latest window ended ${ago(newest)}.`;
  const back = view?.address.at && view.window;

  const trouble = TROUBLES[status?.state] ?? problem;
  let [tone, label, ...words] = ["calm", "Connecting"];
  if (silence > PATIENCE_MS) [tone, label, ...words] = ["bad", "Not live", `The consumer has not answered for ${span(silence)}.`, updated];
  else if (trouble) [tone, label, ...words] = ["bad", "Not live", trouble, updated];
  else if (back) [tone, label, ...words] = ["past", "Looking back", `This is ${moment(back.window_end)}, ${ago(back.window_end)}.`];
  else if (!published) [tone, label] = ["calm", view ? "Waiting for posts" : label];
  else if (status.state === "silent") [tone, label, ...words] = ["old", "Not live", "No newer window has closed.", from, updated];
  else if (status.state === "behind") [tone, label, ...words] = ["old", "Not live", "This is a replay or a backlog.", from, updated];
  else [tone, label, ...words] = ["live", "Live", updated];

  return [
    html("p", { "data-tone": tone }, html("strong", { role: "status" }, label), " ", words.filter(Boolean).join(" ")),
    view?.address.at && html("a", { class: "button", href: linkTo({ at: undefined }) }, "Go to the latest"),
  ];
}
