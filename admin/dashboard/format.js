/** @typedef {(value: number) => string} Format */

const short = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** @type {Format} */
export const count = (value) => value.toLocaleString("en");

/** @type {Format} */
export const percent = (share) => `${short.format(share * 100)}%`;

/** @type {Format} */
export const duration = (seconds) =>
  seconds < 1e-3 ? `${short.format(seconds * 1e6)} µs` : `${short.format(seconds * 1e3)} ms`;

/** @type {Format} */
export function traffic(bytes) {
  if (bytes >= 1e6) return `${short.format(bytes / 1e6)} MB/s`;
  return bytes >= 1e3 ? `${short.format(bytes / 1e3)} kB/s` : `${Math.round(bytes)} B/s`;
}

/** @param {import("./api.js").Rates} rates */
export const tickTime = (rates) => rates.busy / rates.ticks || 0;
