
// The keyboard. An element says with `data-key` which key works it.
const keyed = (key) => every(`[data-key="${CSS.escape(key)}"]`).filter((each) => !each.closest("[hidden]"));

// With a Korean layout, the key in the place of `j` still means `j`.
const keyOf = (event) => (/^[ -~]$/.test(event.key) || !/^Key/.test(event.code) ? event.key : event.code.at(-1).toLowerCase());

function moveAmongRows(by) {
  const rows = every("[data-row]"), at = rows.indexOf(document.activeElement);
  rows[Math.max(0, Math.min(rows.length - 1, at + by))]?.focus();
}

// Each press opens the next tool of its kind.
function openTool(summaries) {
  const at = summaries.findIndex((summary) => summary.parentElement.contains(document.activeElement));
  const tool = summaries[(at + 1) % summaries.length].parentElement;
  tool.open = true;
  tool.scrollIntoView({ block: "nearest" });
  (tool.querySelector("textarea, select, .choose") ?? tool.firstElementChild).focus();
}

function pressed(key) {
  const targets = keyed(key), [target] = targets;
  if (target?.closest(".widened .findings")) widen(false);
  if (key === "[" || key === "]") turnTab(key === "]" ? 1 : -1);
  else if (!target && (key === "j" || key === "k")) moveAmongRows(key === "j" ? 1 : -1);
  else if (!target) return false;
  else if (target.matches("summary")) openTool(targets);
  else if (target.matches(TEXT_FIELDS)) {
    Object.assign(target.closest("details") ?? {}, { open: true });
    target.focus();
    if (target.matches("input")) target.select();
    else target.setSelectionRange(target.value.length, target.value.length);
  } else target.click();
  return true;
}

// Enter goes on to a field that is still empty, and otherwise saves. In a comment or in code, Ctrl-Enter does.
function entered(field, withControl) {
  const form = field.form, fields = every("input:not([type=hidden])", form);
  if (field.matches("textarea")) {
    if (withControl) form.requestSubmit(form.querySelector("[data-shortcut]"));
    return withControl;
  }
  const empty = fields.slice(fields.indexOf(field) + 1).find((each) => !each.value);
  if (empty && field.value) empty.focus();
  else {
    field.blur();
    if (!form.matches(".autosave")) form.requestSubmit(form.querySelector("[data-default]"));
  }
  return true;
}

// Does what a key means to the desk, and says whether it meant anything.
function handled(event) {
  const field = document.activeElement.closest(`${TEXT_FIELDS}, select`), withControl = event.ctrlKey || event.metaKey;
  if (document.querySelector("dialog[open]")) return false;
  if (event.key === "Escape") document.activeElement.blur();
  else if (field) return event.key === "Enter" && !field.matches("select") && entered(field, withControl);
  else if (!withControl && !event.altKey && !(event.repeat && !"jk".includes(event.key))) return pressed(keyOf(event));
  return false;
}
