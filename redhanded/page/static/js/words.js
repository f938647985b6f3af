// Every sentence of the page comes from words/<language>.json.

let words = {};
export let language;

export async function loadLanguage(wanted) {
  const response = await fetch(`/static/words/${wanted}.json`);
  words = await response.json();
  language = document.documentElement.lang = wanted;
}

export function knows(key) {
  return key in words;
}

/** The text for `key` with its {holes} filled. An entry with plural forms is chosen by `values.count`. */
export function t(key, values = {}) {
  let text = words[key];
  if (text === undefined) throw new Error(`No words for ${key}`);
  if (typeof text === "object") text = text[new Intl.PluralRules(language).select(values.count)] ?? text.other;
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export function listed(names) {
  return new Intl.ListFormat(language).format(names);
}

export function seconds(value, digits = 1) {
  return `${value.toLocaleString(language, { minimumFractionDigits: digits, maximumFractionDigits: digits })} s`;
}

export function dated(isoTime) {
  const date = new Date(isoTime);
  return Number.isNaN(date.getTime()) ? "" : date.toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
}
