// Joins the page's controls and keys to the desk.

import { post } from "./api.js";
import {
  chooseCount, countWords, desk, englishOf, isOutOfDate, load, on, plain, save, script, swapWithPrevious, translate,
} from "./desk.js";
import { showTerms, typedTerms } from "./glossary.js";
import { RowView, longSentences, plural, sentence } from "./row.js";

const WORDS_A_MINUTE = 150; // read aloud
const EXAMPLE = `港町で朝市が５年ぶりに再開
台風の被害で休止していた朝市が３日、５年ぶりに再開され、およそ２４００人が訪れました。会場には地元の魚や野菜を売る４５の店が並び、買い物客が長い列をつくりました。
市は、来年３月までに１億２０００万円をかけて駐車場を整備する計画ですが、工事が始まる時期はまだ決まっていません。
店を出した男性は「この日を待っていました。本当にうれしいです」と話していました。`;

const $ = (id) => document.getElementById(id);
const needsLook = (row) => englishOf(row).findings.length + longSentences(englishOf(row)).length > 0;

let views = new Map();
let current = null; // the row that the keys act on
let translating = 0;
let noticeTimer;

on.problem = (error) => notify(sentence(error.message), true);

on.row = (row) => {
  views.get(row)?.draw();
  drawTotals();
};

on.sheet = () => {
  const { activeElement: focused } = document;
  const hadFocus = $("rows").contains(focused);
  views = new Map(desk.rows.map((row, index) => [row, rowView(row, index)]));
  $("rows").replaceChildren(...[...views.values()].map((view) => view.element));
  if (hadFocus && views.has(current)) {
    const { element, textarea } = views.get(current);
    (focused.matches("textarea") ? textarea : element).focus({ preventScroll: true });
    textarea.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }
  document.body.classList.toggle("has-rows", desk.rows.length > 0);
  document.title = desk.rows.length ? `${desk.rows[0].source.slice(0, 40)} · Bunsu` : "Bunsu";
  $("previous").hidden = !desk.previous;
  drawTotals();
};

function rowView(row, index) {
  const view = new RowView(row, index + 1);
  view.element.classList.toggle("opens-paragraph", row.line !== desk.rows[index - 1]?.line);
  view.element.addEventListener("focusin", () => (current = row));
  return view;
}

function drawTotals() {
  const words = countWords(script());
  const sentences = desk.rows.reduce((sum, row) => sum + englishOf(row).count, 0);
  const seconds = Math.round((60 * words) / WORDS_A_MINUTE);
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  $("totals").textContent = `${plural(words, "word")} · ${plural(sentences, "sentence")} · ${time} on air`;
  $("totals").title = `Reading time, aloud, at ${WORDS_A_MINUTE} words a minute`;
  const flagged = desk.rows.filter(needsLook).length;
  $("next-finding").textContent = flagged ? `${plural(flagged, "row")} to verify ↓` : "Nothing flagged";
  $("next-finding").disabled = !flagged;
}

function notify(message, isProblem = false) {
  $("notice").textContent = message;
  $("notice").classList.toggle("problem", isProblem);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => ($("notice").textContent = ""), 2000 + 70 * message.length);
}

function showArticle(isOpen) {
  $("compose").hidden = !isOpen && desk.rows.length > 0;
  $("open-article").ariaExpanded = !$("compose").hidden;
  $("article").value = desk.typed;
  $("example").hidden = Boolean(desk.typed);
  if (!$("compose").hidden) $("article").focus();
}

async function translateArticle(article) {
  document.body.classList.toggle("busy", ++translating > 0);
  try {
    return await translate(article);
  } catch (error) {
    on.problem(error);
  } finally {
    document.body.classList.toggle("busy", --translating > 0);
  }
}

async function submitArticle() {
  const result = await translateArticle(desk.typed);
  if (!result) return;
  applySettings(); // they may have changed meanwhile
  showArticle(desk.typed !== desk.article);
  if ($("compose").hidden) focusRow(desk.rows[0]);
  if (result.dropped) notify(`This replaced ${plural(result.dropped, "edited row")}. To go back, open Article.`);
}

function applySettings() {
  save();
  if (isOutOfDate()) translateArticle(desk.article);
}

function focusRow(row) {
  views.get(row)?.element.focus({ preventScroll: true });
  views.get(row)?.element.scrollIntoView({ block: "nearest" });
}

function focusNextFlagged() {
  const after = desk.rows.indexOf(current) + 1;
  focusRow([...desk.rows.slice(after), ...desk.rows.slice(0, after)].find(needsLook));
}

async function copyScript() {
  const text = script();
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Over plain HTTP from another computer, only the older way is allowed.
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill, { once: true });
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    if (!isCopied) return notify("The browser did not allow copying.", true);
  }
  notify(`Copied ${plural(countWords(text), "word")}.`);
}

async function download(format) {
  const rows = desk.rows.filter((row) => plain(row) && (row.chosen || !$("only-corrected").checked));
  if (!rows.length) return notify("There are no such rows to download.", true);
  const response = await post("v1/download", { format, pairs: rows.map((row) => [row.source, plain(row)]) });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = `bunsu-${new Date().toLocaleString("sv").slice(0, 16).replace(" ", "-").replace(":", "")}.${format}`;
  link.click();
  setTimeout(URL.revokeObjectURL, 60_000, link.href);
}

function drawTermCount() {
  $("term-count").textContent = desk.glossary.filter((cells) => cells.every(Boolean)).length || "";
}

function openGlossary() {
  showTerms(desk.glossary);
  $("glossary").showModal();
  $("terms").lastElementChild.querySelector("input").focus();
}

function rowKey(key) {
  const step = (by) => () => focusRow(desk.rows[views.has(current) ? desk.rows.indexOf(current) + by : 0]);
  const view = views.get(current);
  if (/^\d$/.test(key) && view?.part(`.counts [value="${key}"]`)) return () => chooseCount(current, Number(key));
  const enter = document.activeElement === view?.element ? () => view.textarea.focus() : undefined;
  const keys = { arrowdown: step(1), j: step(1), arrowup: step(-1), k: step(-1), enter, n: focusNextFlagged };
  return { ...keys, a: $("open-article").onclick, c: copyScript, d: $("open-download").onclick }[key];
}

document.onkeydown = (event) => {
  if (event.isComposing || document.querySelector("dialog[open]")) return;
  const key = event.key.normalize("NFKC").toLowerCase();
  const isCommand = event.ctrlKey || event.metaKey || event.altKey;
  let action;
  if (event.target === $("article")) {
    action = isCommand && key === "enter" ? submitArticle : key === "escape" && (() => showArticle(false));
  } else if (event.target.matches("textarea, input")) {
    action = key === "escape" && (() => focusRow(current));
  } else if (!isCommand) {
    action = { g: openGlossary, "?": $("open-keys").onclick }[key] ?? (desk.rows.length && rowKey(key));
  }
  if (!action) return;
  event.preventDefault();
  action();
};

$("article").oninput = () => {
  desk.typed = $("article").value;
  $("example").hidden = Boolean(desk.typed);
  save();
};
$("compose").onsubmit = (event) => {
  event.preventDefault();
  submitArticle();
};
$("example").onclick = () => {
  desk.typed = EXAMPLE;
  showArticle(true);
  submitArticle();
};
$("previous").onclick = () => {
  swapWithPrevious();
  applySettings();
  showArticle(false);
};
$("max-words").onchange = ({ target }) => {
  if (!target.reportValidity()) return;
  desk.maxWords = target.valueAsNumber || null;
  applySettings();
};
$("glossary").oninput = () => {
  desk.glossary = typedTerms();
  drawTermCount();
  save();
};
$("glossary").onclose = applySettings;
$("download").onsubmit = ({ submitter }) => {
  if (submitter.value) download(submitter.value).catch(on.problem);
};
$("open-article").onclick = () => showArticle($("compose").hidden);
$("open-glossary").onclick = openGlossary;
$("open-download").onclick = () => $("download").showModal();
$("open-keys").onclick = () => $("keys").showModal();
$("next-finding").onclick = focusNextFlagged;
$("copy").onclick = copyScript;

load();
$("max-words").value = desk.maxWords ?? "";
drawTermCount();
showArticle(desk.typed !== desk.article);
if (isOutOfDate()) translateArticle(desk.article);
