// The editor's work: the article, its rows, and the rule that nothing typed is thrown away.
//
// A row is one Japanese sentence. For each count it has the model's English (`drafts`) and the editor's (`edits`),
// so an edit outlives a change of count. An English is {text, findings, links, count}, with a sentence on each line.

import { postForJson } from "./api.js";

const FORMAT = 1;
const STORE = "bunsu.desk";
const RECHECK_AFTER = 350; // milliseconds without typing

export const desk = {
  format: FORMAT,
  typed: "", // in the article's box
  article: "", // what the rows were made from,
  madeWith: "", // and under which settings
  rows: [],
  previous: null, // the last article whose edited rows were replaced
  glossary: [],
  maxWords: null,
};
export const { max_count: maxCount } = await (await fetch("health")).json();
export const on = { sheet() {}, row() {}, problem() {} }; // set by the page

const wanted = new WeakMap(); // the count that a row is waiting for
const timers = new WeakMap();
let edition = 0; // an answer that was asked for in an earlier one is out of date
let saving = null;

const settings = () => JSON.stringify([desk.glossary, desk.maxWords]);
const isStale = (row) => row.drafts[row.count].stale;

export const isOutOfDate = () => desk.rows.length > 0 && (desk.madeWith !== settings() || desk.rows.some(isStale));
export const englishOf = (row) => row.edits[row.count] ?? row.drafts[row.count];
export const wantedCount = (row) => wanted.get(row);
export const plain = (row) => englishOf(row).text.trim().replace(/\s+/g, " ");
export const countWords = (text) => text.split(/\s+/).filter((word) => /[\p{L}\p{N}]/u.test(word)).length;

export function script() {
  const gap = (index) => (index === 0 ? "" : desk.rows[index - 1].line === desk.rows[index].line ? " " : "\n\n");
  return desk.rows.map((row, index) => gap(index) + plain(row)).join("").replace(/ {2,}/g, " ").trim();
}

// Translates `article` under the present settings. A sentence that was there before keeps its count and its edits.
export async function translate(article) {
  const asked = ++edition;
  const madeWith = settings();
  const { segments } = await request({ text: article, max_words: desk.maxWords });
  if (asked !== edition) return null;
  const unmatched = Map.groupBy(desk.rows, (row) => row.source);
  const before = structuredClone({ article: desk.article, madeWith: desk.madeWith, rows: desk.rows });
  desk.rows = segments.map((segment) => updated(unmatched.get(segment.source)?.shift(), segment));
  Object.assign(desk, { article, madeWith });
  const dropped = [...unmatched.values()].flat().filter((row) => Object.keys(row.edits).length).length;
  if (dropped) desk.previous = before;
  changed();
  await Promise.all(desk.rows.filter(isStale).map(refresh));
  return { dropped };
}

export function swapWithPrevious() {
  edition++;
  const { article, madeWith, rows } = desk;
  Object.assign(desk, desk.previous, { typed: desk.previous.article, previous: { article, madeWith, rows } });
  changed();
  desk.rows.forEach(recheck);
}

export async function chooseCount(row, count) {
  wanted.set(row, count);
  try {
    if (!row.edits[count] && (!row.drafts[count] || row.drafts[count].stale)) {
      on.row(row);
      await fetchDraft(row, count);
    }
    if (wanted.get(row) === count) Object.assign(row, { count, chosen: true });
  } catch (error) {
    on.problem(error);
  }
  if (wanted.get(row) === count) wanted.delete(row);
  changed(row);
  recheck(row);
}

export function edit(row, text) {
  wanted.delete(row); // typing wins over a count that has not arrived yet
  const { findings, count } = englishOf(row);
  row.edits[row.count] = { text, findings, count, links: [], unchecked: true };
  if (text === row.drafts[row.count].text) delete row.edits[row.count];
  delete row.undone[row.count];
  row.chosen = true;
  changed(row);
  clearTimeout(timers.get(row));
  timers.set(row, setTimeout(recheck, RECHECK_AFTER, row));
}

// Sets an edit aside for the model's English, or brings it back.
export function toggleEdit(row) {
  const [from, to] = row.edits[row.count] ? [row.edits, row.undone] : [row.undone, row.edits];
  to[row.count] = from[row.count];
  delete from[row.count];
  changed(row);
  recheck(row);
}

export function save() {
  saving ??= setTimeout(saveNow, 200);
}

// A tab reloads its own work. A new tab opens what was last worked on in any.
export function load() {
  const saved = JSON.parse(sessionStorage.getItem(STORE) ?? localStorage.getItem(STORE));
  if (saved?.format === FORMAT) Object.assign(desk, saved);
  sessionStorage.setItem(STORE, JSON.stringify(desk));
  addEventListener("pagehide", () => saving && saveNow());
  on.sheet();
  desk.rows.forEach(recheck);
}

function saveNow() {
  clearTimeout(saving);
  saving = null;
  try {
    const text = JSON.stringify(desk);
    for (const storage of [sessionStorage, localStorage]) storage.setItem(STORE, text);
  } catch {
    on.problem(new Error("This browser cannot store the article. Copy or download it before you reload."));
  }
}

function changed(row) {
  save();
  if (row) on.row(row);
  else on.sheet();
}

function updated(old, segment) {
  const row = old ?? { source: segment.source, chosen: false, drafts: {}, edits: {}, undone: {} };
  for (const draft of Object.values(row.drafts)) draft.stale = true;
  row.drafts[segment.requested] = draftOf(segment);
  if (!row.chosen) row.count = segment.requested;
  return Object.assign(row, { line: segment.line, probabilities: segment.probabilities });
}

async function refresh(row) {
  await fetchDraft(row, row.count);
  changed(row);
}

async function fetchDraft(row, count) {
  const asked = edition;
  // A count above the model's highest cannot be asked for: it is the estimate for a sentence translated in parts.
  const policy = count > maxCount ? { max_words: desk.maxWords } : { sentences: count };
  const { segments } = await request({ text: row.source, split: false, ...policy });
  if (asked !== edition) return fetchDraft(row, count);
  row.drafts[count] = draftOf(segments[0]);
}

function request(options) {
  const glossary = Object.fromEntries(desk.glossary.filter(([japanese, english]) => japanese && english));
  return postForJson("v1/translate", { ...options, glossary, links: true });
}

// A line break takes the place of the space between two sentences, which leaves every offset as it is.
function draftOf({ translation, findings, links, delivered }) {
  const characters = [...translation];
  for (const { start } of links) if (characters[start - 1] === " ") characters[start - 1] = "\n";
  return { text: characters.join(""), findings, links, count: delivered };
}

async function recheck(row) {
  const english = englishOf(row);
  if (!english.unchecked) return;
  try {
    const target = english.text.replaceAll("\n", " ");
    const { findings, links, count } = await postForJson("v1/check", { source: row.source, target });
    Object.assign(english, { findings, links, count, unchecked: false });
    changed(row);
  } catch (error) {
    on.problem(error);
  }
}
