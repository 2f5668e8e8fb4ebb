// The ranges of time to choose from, and how their buckets become bars.
const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
/** More bars than this are too thin for a phone, so days are added up into months, and months into years. */
const MAX_BARS = 120;

/** @typedef {{from: string, group_by: "hour" | "day"}} Range */
/** @typedef {{tick: string, name: string, clicks: number}} Bar */

/** @type {Record<string, (link: pith.Link) => Range>} */
export const RANGES = {
  "24 hours": () => lastHours(24),
  "7 days": () => lastDays(7),
  "30 days": () => lastDays(30),
  "All time": ({ created_at }) => {
    const age = Date.now() - Date.parse(created_at);
    if (age < 2 * DAY_MS) return lastHours(Math.max(24, Math.ceil(age / HOUR_MS) + 1));
    return age < 6 * DAY_MS ? lastDays(7) : { from: "", group_by: "day" };
  },
};

/**
 * @param {number} n the present hour is one of them
 * @returns {Range}
 */
function lastHours(n) {
  const start = new Date(Date.now() - (n - 1) * HOUR_MS);
  start.setMinutes(0, 0, 0);
  return { from: start.toISOString(), group_by: "hour" };
}

/**
 * @param {number} n today is one of them
 * @returns {Range}
 */
function lastDays(n) {
  const start = new Date();
  start.setDate(start.getDate() - (n - 1));
  start.setHours(0, 0, 0, 0);
  return { from: start.toISOString(), group_by: "day" };
}

/**
 * A unit's buckets are those whose labels start alike, up to `prefix` characters. A date without a time parses as
 * midnight in UTC, so it has to be written in UTC to stay the same date.
 * @type {{unit: string, prefix: number, tick: Intl.DateTimeFormatOptions, name: Intl.DateTimeFormatOptions}[]}
 */
const UNITS = [
  {
    unit: "hour",
    prefix: Infinity,
    tick: { hour: "numeric" },
    name: { weekday: "short", month: "short", day: "numeric", hour: "numeric", minute: "2-digit" },
  },
  {
    unit: "day",
    prefix: 10,
    tick: { month: "short", day: "numeric", timeZone: "UTC" },
    name: { dateStyle: "full", timeZone: "UTC" },
  },
  {
    unit: "month",
    prefix: 7,
    tick: { month: "short", year: "numeric", timeZone: "UTC" },
    name: { month: "long", year: "numeric", timeZone: "UTC" },
  },
  { unit: "year", prefix: 4, tick: { year: "numeric", timeZone: "UTC" }, name: { year: "numeric", timeZone: "UTC" } },
];

/**
 * @param {pith.Bucket[]} buckets
 * @param {Range} range
 * @returns {{unit: string, bars: Bar[]}}
 */
export function toBars(buckets, range) {
  const groups = (/** @type {number} */ prefix) => Map.groupBy(buckets, ({ label }) => label.slice(0, prefix));
  const chosen =
    range.group_by === "hour"
      ? UNITS[0]
      : (UNITS.slice(1).find(({ prefix }) => groups(prefix).size <= MAX_BARS) ?? UNITS[3]);
  const ticks = new Intl.DateTimeFormat(undefined, chosen.tick);
  const names = new Intl.DateTimeFormat(undefined, chosen.name);
  const bars = [...groups(chosen.prefix)].map(([start, group]) => ({
    tick: ticks.format(new Date(start)),
    name: names.format(new Date(start)),
    clicks: group.reduce((sum, { clicks }) => sum + Number(clicks), 0),
  }));
  return { unit: chosen.unit, bars };
}
