// Every sentence of the page is written in words/en.json. The server makes the other languages from its catalogues.

let words = {};
export let language;
/** What each language calls itself, by its code. */
export let languages;

export async function loadLanguage(wanted) {
  const load = async (name) => (await fetch(`/static/words/${name}.json`)).json();
  [words, languages] = await Promise.all([load(wanted), languages ?? load("languages")]);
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
