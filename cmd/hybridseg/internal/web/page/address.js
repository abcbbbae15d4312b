// All that the reader has chosen is in the address, so a reload, Back and a shared link show the same.

const NAMES = ["at", "type", "lang", "q", "story", "thing"];

const read = () => Object.fromEntries(NAMES.map((name) => [name, new URLSearchParams(location.search).get(name) || undefined]));

export const address = read();

export const query = (values) => `?${new URLSearchParams(Object.entries(values).filter(([, value]) => value))}`.replaceAll("%3A", ":");

export const linkTo = (changes) => query({ ...address, ...changes });

export const toStory = (id) => ({ story: id, thing: undefined });
export const toThing = (id) => ({ thing: id, story: undefined });
export const toNothing = { story: undefined, thing: undefined };

export const stamp = (time) => new Date(time).toISOString().replace(".000", "");

let listener, lastGesture, saving;

// go changes the address. The steps of one gesture, such as a drag or a word being typed, make one
// entry of the browser's history, and are saved once they pause, since browsers limit their rate.
export function go(changes, gesture) {
  const link = linkTo(changes);
  if (link === linkTo({})) return;
  const continues = gesture && gesture === lastGesture;
  clearTimeout(saving);
  if (continues) {
    saving = setTimeout(() => history.replaceState(null, "", link), 150);
  } else {
    if (lastGesture) history.replaceState(null, "", linkTo({}));
    history.pushState(null, "", link);
  }
  lastGesture = gesture;
  Object.assign(address, changes);
  listener();
}

// follow calls a function whenever the address has changed.
export function follow(onChange) {
  listener = onChange;
  addEventListener("popstate", () => {
    clearTimeout(saving);
    lastGesture = undefined;
    Object.assign(address, read());
    listener();
  });
  document.addEventListener("click", (event) => {
    const href = event.target.closest("a")?.getAttribute("href");
    if (!href?.startsWith("?") || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    const values = new URLSearchParams(href);
    go(Object.fromEntries(NAMES.map((name) => [name, values.get(name) ?? undefined])));
  });
}
