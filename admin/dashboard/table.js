/**
 * @typedef {{ label: string, run: () => void, disabled?: boolean }} Action
 * @typedef {{ key: string, cells: string[], actions: Action[], mark?: string }} Row
 */

/**
 * Shows rows as text. It keeps their elements, so that a refresh loses no click, focus or selection.
 * @param {HTMLTableSectionElement} body
 * @param {Row[]} rows
 */
export function fill(body, rows) {
  const headings = body.parentElement?.querySelectorAll("th");
  const old = new Map([...body.rows].map((element) => [element.dataset.key, element]));
  const keys = new Set(rows.map((row) => row.key));
  for (const [key, element] of old) if (!keys.has(key ?? "")) element.remove();
  for (const [index, row] of rows.entries()) {
    const element = old.get(row.key) ?? document.createElement("tr");
    old.delete(row.key);
    element.dataset.key = row.key;
    if (row.mark) element.style.setProperty("--mark", row.mark);
    if (body.rows[index] !== element) body.insertBefore(element, body.rows[index] ?? null);
    for (const [i, text] of row.cells.entries()) {
      const cell = element.cells[i] ?? element.insertCell();
      cell.className = headings?.[i].className ?? "";
      if (cell.textContent !== text) cell.textContent = text;
    }
    const last = element.cells[row.cells.length] ?? element.insertCell();
    for (const [i, action] of row.actions.entries()) {
      const button = last.querySelectorAll("button")[i] ?? last.appendChild(document.createElement("button"));
      button.textContent ||= action.label;
      button.disabled = action.disabled ?? false;
      button.onclick = action.run;
    }
  }
  while (body.rows.length > rows.length) body.deleteRow(-1);
}
