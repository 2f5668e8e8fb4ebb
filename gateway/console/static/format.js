// Numbers, dates and names, in the viewer's locale and time zone.
const numbers = new Intl.NumberFormat();
const shortNumbers = new Intl.NumberFormat(undefined, { notation: "compact", maximumFractionDigits: 2 });
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const instants = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export const timeZone = dates.resolvedOptions().timeZone;

/** @param {pith.Count | number} n */
export const count = (n) => numbers.format(BigInt(n));

/** @param {number} n */
export const shortCount = (n) => shortNumbers.format(n);

/**
 * @param {pith.Count | number} n
 * @param {string} noun
 */
export const counted = (n, noun) => `${count(n)} ${noun}${Number(n) === 1 ? "" : "s"}`;

/** @param {pith.Instant} at */
export const date = (at) => dates.format(new Date(at));

/** @param {pith.Instant} at */
export const instant = (at) => instants.format(new Date(at));

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text */
export const sentence = (text) => capitalized(text) + (text.endsWith(".") ? "" : ".");

/**
 * Turns STATE_ACTIVE into "active".
 * @param {string} value
 */
export const enumName = (value) => value.slice(value.indexOf("_") + 1).toLowerCase();

/** @param {string} url */
export const withoutScheme = (url) => url.replace(/^https?:\/\//, "");
