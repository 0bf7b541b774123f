// Draws one row. Text reaches the page only as text nodes and values, never as markup.

import { chooseCount, countWords, desk, edit, englishOf, maxCount, toggleEdit, wantedCount } from "./desk.js";

const KINDS = {
  repetition: "Repeated",
  termination: "Cut short",
  "over-generation": "Possibly added",
  "under-generation": "Possibly left out",
  number: "Check the number",
  untranslated: "Not translated",
  "unbalanced-quote": "Quotation mark",
};

export class RowView {
  constructor(row, number) {
    this.row = row;
    this.element = document.getElementById("row").content.firstElementChild.cloneNode(true);
    this.textarea = this.part("textarea");
    this.textarea.ariaLabel = `English of sentence ${number}`;
    this.part(".number").textContent = number;
    this.part(".counts").append(...offeredCounts(row).map((count) => this.countButton(count)));

    this.textarea.oninput = () => edit(row, this.textarea.value);
    this.textarea.onkeyup = () => this.lightAtCaret();
    this.textarea.onblur = this.element.onpointerleave = () => this.light(null);
    this.element.onpointermove = (event) => this.lightAtPointer(event);
    this.draw();
  }

  part(selector) {
    return this.element.querySelector(selector);
  }

  draw() {
    const { row } = this;
    const english = englishOf(row);
    if (this.textarea.value !== english.text) this.textarea.value = english.text;
    this.element.ariaBusy = wantedCount(row) !== undefined;
    this.element.classList.toggle("unchecked", Boolean(english.unchecked));
    for (const button of this.part(".counts").children) {
      const isShown = Number(button.value) === (wantedCount(row) ?? row.count);
      button.ariaPressed = isShown;
      button.tabIndex = isShown ? 0 : -1;
      button.classList.toggle("has-edit", button.value in row.edits);
    }
    this.drawMarks(english);
    this.drawNotes(english);
  }

  drawMarks({ text, findings, links, unchecked }) {
    const found = (side) => findings.flatMap((f, id) => (f.side === side ? [{ ...f, type: "finding", id }] : []));
    const sentences = links.map(({ start, end }, id) => ({ start, end, type: "sentence", id }));
    const origins = sentences.flatMap((own) => links[own.id].source.map(([start, end]) => ({ ...own, start, end })));
    this.part(".japanese").replaceChildren(...marked(this.row.source, [...found("source"), ...origins]));
    this.part(".marks").replaceChildren(...marked(text, unchecked ? [] : [...found("target"), ...sentences]));
    if (links.length < 2) return;
    const characters = [...text];
    for (const { start, id } of sentences.filter(({ start }) => start === 0 || characters[start - 1] === "\n")) {
      this.part(`.marks [data-sentence~="${id}"]`).dataset.starts = id + 1;
    }
  }

  drawNotes(english) {
    const { row } = this;
    const notes = { source: [], target: [] };
    english.findings.forEach(({ kind, side, message }, id) => {
      notes[side].push(note("finding", KINDS[kind] ?? kind, sentence(message)));
      notes[side].at(-1).dataset.finding = id;
    });
    for (const [number, words] of longSentences(english)) {
      notes.target.push(note("", "Long", `Sentence ${number} has ${words} words; your limit is ${desk.maxWords}.`));
    }
    const isEdited = row.count in row.edits;
    if (!isEdited && english.count !== row.count) {
      const title = `${plural(english.count, "sentence")}, not ${row.count}`;
      notes.target.push(note("", title, "No faithful translation with that count was found."));
    }
    if (isEdited || row.count in row.undone) {
      const button = element("button", isEdited ? "Show the model’s version" : "Bring back my edit");
      button.onclick = () => {
        this.element.focus();
        toggleEdit(row);
      };
      const edited = english.count === row.count ? "Edited" : `Edited to ${plural(english.count, "sentence")}`;
      notes.target.push(note("edit", isEdited ? edited : "Edit set aside", button));
    }
    for (const side in notes) this.part(`.notes.${side}`).replaceChildren(...notes[side]);
  }

  countButton(count) {
    const { probabilities } = this.row;
    const probability = probabilities[count] ?? 0;
    const percent = `${Math.round(100 * probability)}%`;
    const button = element("button", element("b", count), element("i"), element("small", percent));
    button.value = count;
    button.title = button.ariaLabel = `${plural(count, "sentence")}, estimated at ${percent}`;
    button.style.setProperty("--probability", percent);
    button.classList.toggle("likeliest", probability === Math.max(...Object.values(probabilities)));
    button.onclick = () => chooseCount(this.row, count);
    return button;
  }

  lightAtPointer({ clientX, clientY }) {
    const under = document.elementsFromPoint(clientX, clientY); // looks through the text area
    const piece = under.find((item) => item.matches("[data-sentence], [data-finding]"));
    // The gap between two lines belongs to no piece, and the light should not flicker there.
    if (piece || !under.some((item) => item.matches(".marks, .japanese"))) this.light(piece?.dataset);
  }

  lightAtCaret() {
    const caret = [...this.textarea.value.slice(0, this.textarea.selectionStart)].length;
    this.light({ sentence: String(englishOf(this.row).links.findIndex(({ end }) => caret <= end)) });
  }

  // Lights every piece, on both sides, that shares a sentence or a finding with `ids`.
  light(ids) {
    const listed = (dataset, type) => dataset?.[type]?.split(" ") ?? [];
    for (const piece of this.element.querySelectorAll(".japanese span, .marks span, .finding")) {
      const shares = (type) => listed(ids, type).some((id) => listed(piece.dataset, type).includes(id));
      piece.classList.toggle("lit", shares("sentence"));
      piece.classList.toggle("pointed", shares("finding"));
    }
  }
}

// [number, words] of each sentence over the limit.
export function longSentences({ text, links }) {
  if (!desk.maxWords) return [];
  const characters = [...text];
  return links
    .map(({ start, end }, index) => [index + 1, countWords(characters.slice(start, end).join(""))])
    .filter(([, words]) => words > desk.maxWords);
}

function offeredCounts(row) {
  const counts = Array.from({ length: maxCount }, (_, index) => index + 1);
  return [...new Set([...counts, ...Object.keys(row.drafts).map(Number)])];
}

// `text` as spans, cut at the edge of every range. Ranges may overlap, and count code points.
function marked(text, ranges) {
  const characters = [...text];
  const edges = [...new Set([0, characters.length, ...ranges.flatMap(({ start, end }) => [start, end])])];
  edges.sort((a, b) => a - b);
  return edges.slice(1).map((end, index) => {
    const piece = element("span", characters.slice(edges[index], end).join(""));
    const covering = ranges.filter((range) => range.start < end && end <= range.end);
    for (const [type, group] of Map.groupBy(covering, (range) => range.type)) {
      piece.dataset[type] = group.map((range) => range.id).join(" ");
    }
    piece.classList.toggle("found", "finding" in piece.dataset);
    return piece;
  });
}

function note(className, title, detail) {
  return Object.assign(element("li", element("b", title), " ", detail), { className });
}

export function plural(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function sentence(message) {
  return message.charAt(0).toUpperCase() + message.slice(1) + (/[.!?]$/.test(message) ? "" : ".");
}

function element(name, ...children) {
  const made = document.createElement(name);
  made.append(...children);
  return made;
}
