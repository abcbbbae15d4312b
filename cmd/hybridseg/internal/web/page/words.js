// Times are in the reader's own zone, and take milliseconds or RFC 3339.

const LOCALE = "en-GB";

const format = (options) => {
  const formatter = new Intl.DateTimeFormat(LOCALE, options);
  return (time) => formatter.format(new Date(time));
};

const [minutes, seconds] = [format({ timeStyle: "short" }), format({ timeStyle: "medium" })];

export const clock = (time) => (new Date(time).getSeconds() ? seconds : minutes)(time);
export const roughClock = minutes;
export const day = format({ day: "numeric", month: "short" });
export const date = format({ weekday: "short", day: "numeric", month: "long", year: "numeric" });
export const moment = (time) => `${day(time)}, ${clock(time)}`;
export const zone = (time) => format({ timeZoneName: "short" })(time).split(" ").at(-1);

// since leaves out the day if it is that of now.
export const since = (time, now) => `since ${day(time) === day(now) ? "" : `${day(time)}, `}${minutes(time)}`;

export const number = (n) => Math.round(n).toLocaleString(LOCALE);
export const count = (n, noun) => `${number(n)} ${noun}${Math.round(n) === 1 ? "" : "s"}`;

export function span(ms) {
  const units = { year: 31_557_600, month: 2_629_800, day: 86_400, hour: 3600, minute: 60, second: 1 };
  const length = Math.max(0, ms / 1000);
  const [unit, size] = Object.entries(units).find(([, each]) => length >= 2 * each) ?? ["second", 1];
  return count(Math.floor(length / size), unit);
}

export const capital = (word) => word.slice(0, 1).toUpperCase() + word.slice(1);

const languages = new Intl.DisplayNames(LOCALE, { type: "language" });

export function language(code) {
  try {
    return languages.of(code);
  } catch {
    return code;
  }
}

// change puts a trail's gain into words. before is the end of the window before.
export function change({ change: kind, gain }, before) {
  const figure = { new: "new", at_least: `+${number(gain)} or more`, exactly: gain ? `${gain > 0 ? "+" : "−"}${number(Math.abs(gain))}` : "±0" }[kind];
  return figure && `${figure} since ${clock(before)}`;
}

const timesUsual = (ratio) => `${ratio < 10 ? ratio.toFixed(1) : number(ratio)}× usual`;

// standing says how a record compares with what is usual for it.
export function standing({ voices, expected, trending_since: isBursting, warming }) {
  const ratio = voices / expected;
  if (warming) return undefined;
  if (isBursting) return timesUsual(ratio);
  return ratio < 0.8 && expected > 2 ? "below usual" : "not bursting";
}

// subjectOf returns the thing that a story's title begins with, if it does.
export const subjectOf = ({ things, members }) => things.find((thing) => thing.id === members[0].id);

// storyStanding prefers the subject's figure, which is shown beside it. The story's own is more cautious.
export function storyStanding(story) {
  const subject = subjectOf(story);
  return subject?.trending_since ? standing(subject) : !story.warming && timesUsual(story.times_usual);
}
