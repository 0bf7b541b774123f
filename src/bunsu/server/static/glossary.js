// The glossary's table. It always ends in an empty line to type on.

const table = document.getElementById("terms");

export function showTerms(terms) {
  table.replaceChildren(...[...terms, ["", ""]].map(termLine));
}

// Half-finished lines too, so that they are there to finish.
export function typedTerms() {
  return [...table.children].map(cellsOf).filter((cells) => cells.some(Boolean));
}

function cellsOf(line) {
  return [...line.querySelectorAll("input")].map((input) => input.value.trim().replace(/\s+/g, " "));
}

function termLine(cells) {
  const line = document.getElementById("term").content.firstElementChild.cloneNode(true);
  line.querySelectorAll("input").forEach((input, column) => {
    input.value = cells[column] ?? "";
    input.classList.toggle("missing", !input.value && cells.some(Boolean));
  });
  line.querySelector("button").onclick = () => {
    line.nextElementSibling.querySelector("input").focus();
    line.remove();
    table.dispatchEvent(new Event("input", { bubbles: true }));
  };
  return line;
}

table.addEventListener("input", ({ target }) => {
  target.classList.remove("missing");
  if (cellsOf(table.lastElementChild).some(Boolean)) table.append(termLine(["", ""]));
});

table.addEventListener("paste", (event) => {
  const pasted = event.clipboardData.getData("text/plain").trim();
  if (!/[\t\n]/.test(pasted)) return;
  event.preventDefault();
  const delimiter = pasted.includes("\t") ? "\t" : /[,，=＝](.*)/;
  showTerms([...typedTerms(), ...pasted.split(/[\r\n]+/).map((line) => line.split(delimiter))]);
  table.lastElementChild.querySelector("input").focus();
  table.dispatchEvent(new Event("input", { bubbles: true }));
});
