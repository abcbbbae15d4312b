import { ask } from "./api.js";
import { chart, sparkline } from "./chart.js";
import { byId, clock, count, html } from "./dom.js";

const TYPES = ["all", "person", "location", "organization", "product", "work", "other"];
const HISTORY = 60;
const SHORT_LIST = 10;
const POLL_MS = 1500;

const view = { windows: [], type: "all", expanded: false, selected: null };

const endOf = (summary) => Date.parse(summary.window_end);

// recordIn follows an entity whose key in that window was one of its other names.
const recordIn = (summary, entity) =>
  summary.top.find((r) => r.key === entity.key) ??
  summary.top.find((r) => r.type === entity.type && (entity.aliases.includes(r.key) || r.aliases.includes(entity.key)));

const historyOf = (entity) => view.windows.map((w) => ({ end: w.window_end, record: recordIn(w, entity) }));

function change(history) {
  const [before, now] = [history.at(-2)?.record, history.at(-1).record];
  if (!before) return "new";
  return (now.authors - before.authors).toLocaleString("en", { signDisplay: "exceptZero" });
}

function row(record, isSelected) {
  const history = historyOf(record);
  const button = html("button", { type: "button", "aria-pressed": isSelected, "data-key": record.key, "data-type": record.type },
    html("span", { class: "rank" }, record.rank),
    html("span", { class: "what" }, html("bdi", { class: "name" }, record.name), html("span", { class: "type" }, record.type)),
    sparkline(history),
    html("span", { class: "figures" }, count(record.authors, "author"), html("span", { class: "note" }, change(history))));
  button.onclick = () => {
    update({ selected: record });
    byId("detail").scrollIntoView({ block: "nearest" });
  };
  return html("li", {}, button);
}

function renderDetail(entity, latest) {
  byId("detail").hidden = !entity;
  if (!entity) return;
  const record = recordIn(latest, entity);
  const nameOf = (key) => latest.top.find((r) => r.key === key)?.name ?? key;
  const facts = {
    "Also written": record?.aliases,
    "Named with": record?.related.map(nameOf),
    "Sample posts": record?.sample_ids,
  };
  byId("detail").dataset.type = entity.type;
  byId("detail-name").textContent = (record ?? entity).name;
  byId("detail-counts").textContent = record
    ? `${count(record.posts, "post")} by ${count(record.authors, "author")}; usually about ${Math.round(record.expected)}`
    : "Not in the latest window's top list";
  byId("chart").replaceChildren(chart(historyOf(entity)));
  byId("facts").replaceChildren(...Object.entries(facts)
    .filter(([, values]) => values?.length)
    .flatMap(([term, values]) => [html("dt", {}, term), html("dd", {}, values.join(", "))]));
}

function describe(summary) {
  const span = `${summary.window_start.slice(0, 10)}, ${clock(summary.window_start)} to ${clock(summary.window_end)} UTC`;
  const states = [!summary.final && "provisional", summary.warming && "still learning what is usual"];
  return [span, count(summary.window_posts, "post"), ...states].filter(Boolean).join(" · ");
}

function update(changes) {
  Object.assign(view, changes);
  for (const button of byId("types").children) button.setAttribute("aria-pressed", button.value === view.type);
  const latest = view.windows.at(-1);
  if (!latest) return;
  const records = latest.top.filter((r) => view.type === "all" || r.type === view.type);
  const entity = view.selected ?? records[0];
  const selected = entity && recordIn(latest, entity);
  const focused = document.activeElement?.dataset.key;

  byId("window").textContent = describe(latest);
  byId("rows").replaceChildren(...records.slice(0, view.expanded ? undefined : SHORT_LIST).map((r) => row(r, r === selected)));
  [...byId("rows").querySelectorAll("button")].find((b) => b.dataset.key === focused)?.focus({ preventScroll: true });
  byId("empty").hidden = records.length > 0;
  byId("empty").textContent = latest.top.length ? "Nothing of this type is in the top list." : "No names in this window.";
  byId("more").hidden = records.length <= SHORT_LIST;
  byId("more").textContent = view.expanded ? "Show fewer" : `Show all ${records.length}`;
  renderDetail(entity, latest);
}

// refresh asks only for windows after the last final one, as provisional ones may change.
async function refresh() {
  const settled = view.windows.findLast((w) => w.final);
  const body = await ask(`api/trends?${new URLSearchParams(settled && { after: settled.window_end })}`);
  if (settled && body.latest && endOf(body.latest) < endOf(settled)) {
    view.windows = []; // the group was reset, and is replaying
    return refresh();
  }
  const kept = view.windows.filter((w) => settled && endOf(w) <= endOf(settled));
  const windows = [...kept, ...body.windows].slice(-HISTORY);
  if (JSON.stringify(windows.at(-1)) !== JSON.stringify(view.windows.at(-1))) update({ windows });
}

async function poll() {
  try {
    if (!document.hidden || !view.windows.length) await refresh();
    byId("trouble").hidden = true;
  } catch (error) {
    byId("trouble").textContent = `Not up to date: ${error.message}. Trying again.`;
    byId("trouble").hidden = false;
  }
  setTimeout(poll, POLL_MS);
}

byId("types").append(...TYPES.map((type) => {
  const button = html("button", { type: "button", value: type }, type);
  button.onclick = () => update({ type, selected: null });
  return button;
}));
byId("more").onclick = () => update({ expanded: !view.expanded });
update({});
poll();
