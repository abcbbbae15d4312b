import { query } from "./address.js";
import { ask } from "./api.js";

let known = { version: undefined, answers: new Map() };

// load returns all that the page shows for an address. Nothing is carried over from one version of
// the timeline to the next, so a consumer that starts afresh never has its past joined to another's.
export async function load(address, status) {
  const before = known.version === status.version ? known.answers : new Map();
  const answers = new Map();
  const get = async (url) => answers.set(url, before.has(url) ? before.get(url) : await ask(url)).get(url);

  const { at, type, lang, q } = address;
  const chosen = pathOf(address);
  const [list, window, found, detail] = await Promise.all([
    get("api/windows"),
    status.window_end && get(`api/windows/${encodeURIComponent(at ?? "latest")}${query({ type, lang })}`),
    q?.trim() && get(`api/search${query({ q })}`),
    chosen && get(chosen + query({ at })),
  ]);
  known = { version: status.version, answers };
  return { address, status, windows: list.windows, window, found, detail, slide: 1000 * status.slide_seconds };
}

function pathOf({ story, thing }) {
  if (story) return `api/stories/${encodeURIComponent(story)}`;
  return thing && `api/things/${encodeURIComponent(thing)}`;
}

// loadPosts returns the sample posts of the lead story and of what is chosen. A text that cannot be
// confirmed is dropped, as its post may have been deleted.
export async function loadPosts({ address, window, detail }) {
  const postsOf = async (kind, record) => {
    if (!record) return undefined;
    const answer = await ask(`${pathOf({ [kind]: record.id })}/posts${query({ at: record.window_end })}`).catch(() => null);
    return answer ? { id: record.id, posts: answer.posts } : undefined;
  };
  const [lead, chosen] = await Promise.all([postsOf("story", window?.stories[0]), postsOf(address.story ? "story" : "thing", detail?.record)]);
  return { lead, chosen };
}
