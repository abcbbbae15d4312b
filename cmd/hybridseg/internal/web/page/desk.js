// The page: it polls the status, loads a view whenever that or the address changes, and draws it.

import { address, follow, go } from "./address.js";
import { ask, sleep } from "./api.js";
import { pointed, timeAt } from "./chart.js";
import { detail } from "./detail.js";
import { byId, draw, html } from "./dom.js";
import { freshness } from "./freshness.js";
import { lists, unfolded } from "./lists.js";
import { load, loadPosts } from "./load.js";
import { suggest } from "./tag.js";
import { atFor, cautions, gettingStarted, timeline } from "./timeline.js";
import { capital, language } from "./words.js";

const POLL_MS = 2000;
const POLLS_PER_QUOTE_CHECK = 2;
const LONGEST_PRESS_MS = 60_000;

const contact = { status: undefined, at: Date.now(), problem: undefined };
let loaded, drawn;
let posts = {};
let pressedAt = 0;
let polls = 0;

function drawFreshness() {
  draw(byId("freshness"), freshness(drawn, contact));
}

// Nothing moves under a finger or a button that is down.
function drawAll() {
  if (loaded && Date.now() - pressedAt > LONGEST_PRESS_MS) {
    const before = drawn;
    drawn = loaded;
    draw(byId("start"), gettingStarted(drawn));
    draw(byId("time"), timeline(drawn, address.at));
    draw(byId("lists"), lists(drawn, posts));
    draw(byId("detail"), detail(drawn, posts));
    draw(byId("cautions"), cautions(drawn));
    drawFilters(drawn);
    document.title = [drawn.detail?.title ?? drawn.detail?.name ?? drawn.window?.stories[0]?.title, "hybridseg"].filter(Boolean).join(" · ");
    if (before) moveFocus(before.address, drawn.address);
  }
  drawFreshness();
}

function drawFilters({ window, windows }) {
  byId("filters").hidden = !windows.length;
  for (const [name, all, values, label] of [["type", "All types", window?.types, capital], ["lang", "All languages", window?.languages, language]]) {
    const offered = [...new Set([...(values ?? []), address[name]])].filter(Boolean).sort((a, b) => label(a).localeCompare(label(b)));
    draw(byId(name), html("option", { value: "" }, all), offered.map((value) => html("option", { value, "data-key": value }, label(value))));
    if (byId(name).value !== (address[name] ?? "")) byId(name).value = address[name] ?? "";
  }
}

// moveFocus follows the reader into the detail, and back to where it was opened.
function moveFocus(before, now) {
  const chosen = ({ story, thing }) => (story ? `story ${story}` : thing && `thing ${thing}`);
  if (chosen(before) === chosen(now)) return;
  if (!chosen(now)) return byId("lists").querySelector(`[data-opens="${CSS.escape(chosen(before))}"]`)?.focus();
  byId("side").scrollTop = 0;
  byId("detail-title").focus();
}

// inTurn returns a function that runs a task, and once more if it is called meanwhile.
function inTurn(task) {
  let isRunning, isWanted;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    for (isRunning = true; isWanted; ) {
      isWanted = false;
      await task();
    }
    isRunning = false;
  };
}

const refreshPosts = inTurn(async () => {
  const fresh = await loadPosts(loaded);
  if (JSON.stringify(fresh) === JSON.stringify(posts)) return;
  posts = fresh;
  drawAll();
});

const refresh = inTurn(async () => {
  if (!contact.status) return;
  try {
    loaded = await load({ ...address }, contact.status);
    contact.problem = undefined;
    refreshPosts();
    if (loaded.window && !address.at) suggest(loaded.window);
  } catch (error) {
    contact.problem = error.status === 400 ? `This address cannot be shown: ${error.message}.` : `${capital(error.message)}.`;
  }
  drawAll();
});

const poll = inTurn(async () => {
  try {
    const status = await ask("api/status");
    Object.assign(contact, { status, at: Date.now() });
    if (contact.problem || !loaded || loaded.status.version !== status.version || loaded.status.state !== status.state) refresh();
    else if (lacksPosts() || (showsText() && ++polls % POLLS_PER_QUOTE_CHECK === 0)) refreshPosts();
  } catch (error) {
    contact.problem = `${capital(error.message)}.`;
    posts = {};
    drawAll();
  }
  drawFreshness();
});

const showsText = () => [posts.lead, posts.chosen].some((of) => of?.posts.some((post) => post.text));
const lacksPosts = () => (loaded.window?.stories[0] && !posts.lead) || (loaded.detail?.record && !posts.chosen);

function listen() {
  const on = (type, selector, handle) => document.addEventListener(type, (event) => event.target.closest?.(selector) && handle(event.target, event));
  const point = (slider, time) => {
    if (pointed[slider.dataset.chart] === time) return;
    pointed[slider.dataset.chart] = time;
    drawAll();
  };
  on("input", "[data-chart]", (slider) => {
    delete pointed[slider.dataset.chart];
    go({ at: atFor(timeAt(slider, slider.valueAsNumber), drawn.windows) }, "time");
  });
  on("pointermove", "[data-chart]", (slider, { pointerType, buttons, offsetX }) => {
    if (pointerType === "mouse" && !buttons) point(slider, timeAt(slider, Math.round((offsetX / slider.clientWidth) * slider.max)));
  });
  on("pointerout", "[data-chart]", (slider) => point(slider, undefined));
  on("input", "#q", (box) => go({ q: box.value || undefined }, "search"));
  on("change", "select", (select) => go({ [select.id]: select.value || undefined }));
  on("submit", "#filters", (_, event) => event.preventDefault());
  on("click", "#unfold", () => {
    unfolded.present = !unfolded.present;
    drawAll();
  });
  on("pointerdown", "main", (target, { button }) => {
    if (button === 0 && !target.matches("input, select, textarea")) pressedAt = Date.now();
  });
  for (const type of ["pointerup", "pointercancel"]) {
    document.addEventListener(type, async () => {
      const press = pressedAt;
      await sleep(100); // for the click to arrive first
      if (!press || press !== pressedAt) return;
      pressedAt = 0;
      drawAll();
    });
  }
  document.addEventListener("visibilitychange", () => document.hidden || poll());
}

function showSearch() {
  if (byId("q").value !== (address.q ?? "")) byId("q").value = address.q ?? "";
}

follow(() => {
  showSearch();
  if (drawn) draw(byId("time"), timeline(drawn, address.at));
  refresh();
});
listen();
showSearch();
drawFreshness();
setInterval(drawFreshness, 1000);
setInterval(() => document.hidden || poll(), POLL_MS);
poll();
