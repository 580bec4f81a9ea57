"use strict";
// Sends each form in its turn, and shows what the server holds afterwards. Nothing shows as saved before it is.
const page = document.body.dataset;
const every = (selector, within = document) => [...within.querySelectorAll(selector)];
const asSent = new Map(); // the HTML of each live part, by its id
const isEdited = (field) => field.value !== field.defaultValue;
const TEXT_FIELDS = "textarea, input:not([type=hidden], [type=range])";
// What has been typed for a decision and not saved. A line's number or a trial edit alone is none.
const unsaved = () => every(':is([action^="/decide"], [action="/item"], [action="/ring"]) :is([name=text], [name=number])').filter(isEdited);
let turn = Promise.resolve(true), waiting = 0, isSwapping = false, fading;

// Gives the nodes of an error, in which a command stands between backticks.
function withCode(error) {
  const code = (textContent) => Object.assign(document.createElement("code"), { textContent });
  return error.split(/`(.+?)`/).map((piece, at) => (at % 2 ? code(piece) : piece));
}

function tell(text, tone = "") {
  const toast = document.querySelector("#toast");
  clearTimeout(fading);
  toast.replaceChildren(...(tone === "bad" ? withCode(text) : [text]));
  toast.className = tone;
  if (!tone) fading = setTimeout(() => (toast.textContent = ""), 4000);
}

// Steps run one after another. Those that wait behind one that fails are dropped, so the page stays where it failed.
function inTurn(step) {
  const before = waiting++ ? turn : Promise.resolve(true);
  turn = before.then((isWell) => isWell && step()).catch(reportError).then((isWell) => {
    if (--waiting === 0) isWell ? playHeldKeys() : dropHeldKeys();
    return isWell;
  });
  return turn;
}

async function ask(address, fields) {
  fields.set("sight", page.sight);
  try {
    const response = await fetch(address, { method: "POST", body: new URLSearchParams(fields) });
    const isJson = response.headers.get("Content-Type") === "application/json";
    return isJson ? await response.json() : { error: `${page.unreachable} (${response.status})` };
  } catch {
    return { error: page.unreachable };
  }
}

// The fields are read now, and sent when the function that this returns is called.
function saving(form, button) {
  const fields = new FormData(form, button);
  return async () => {
    tell(page.saving, "busy");
    const answer = await ask(form.getAttribute("action"), fields);
    form.classList.toggle("refused", "error" in answer);
    if (answer.error) {
      tell(`${page.unsaved} ${answer.error}`, "bad");
      return false;
    }
    if (!form.matches(".autosave") && form.contains(document.activeElement)) {
      if (document.activeElement.matches(TEXT_FIELDS)) document.activeElement.blur();
    }
    if (form.matches(".editor")) every(TEXT_FIELDS, form).forEach((field) => (field.defaultValue = field.value));
    else if (!form.matches(".autosave")) form.reset();
    const said = [answer.said, answer.warning].filter(Boolean).join(" ");
    await refresh(form);
    tell(said, answer.warning ? "bad" : "");
    return !answer.warning;
  };
}

// A trial decides nothing, so it does not hold up the decisions.
async function trial(form, button, into) {
  const place = document.getElementById(into), fields = new FormData(form, button);
  place.setAttribute("aria-busy", "true");
  const answer = await ask(button?.getAttribute("formaction") ?? form.getAttribute("action"), fields);
  place.removeAttribute("aria-busy");
  if (answer.error) {
    place.innerHTML = '<p class="need fault"></p>';
    place.firstChild.append(...withCode(answer.error));
  } else place.innerHTML = answer.html;
  drawOpenMazes();
}

// A search for a near miss takes seconds, and does not hold up the decisions either.
async function locate(form) {
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  const address = shownAddress, answer = await ask(form.getAttribute("action"), new FormData(form));
  form.removeAttribute("aria-busy");
  if (answer.error) tell(answer.error, "bad");
  else inTurn(() => address !== shownAddress || refresh(form).then(showNearMiss).then(() => true));
}

async function refresh(saved) {
  const fresh = await fetchPage(shownAddress);
  if (!fresh) return;
  // When other findings count, all of the page is old.
  const isOld = fresh.body.dataset.record !== page.record && "record" in fresh.body.dataset;
  if (isOld && waiting === 1 && unsaved().every((field) => field.form === saved)) return showPage(fresh);
  const focused = document.activeElement;
  isSwapping = true;
  for (const part of every("[data-live]", fresh)) {
    const old = document.getElementById(part.id), html = part.innerHTML;
    if (!old || (asSent.get(part.id) === html && !old.contains(saved))) continue;
    const isUnsaved = (field) => field.id && isEdited(field) && (field.form !== saved || field === focused);
    const typed = every(TEXT_FIELDS, old).filter(isUnsaved);
    asSent.set(part.id, html);
    old.innerHTML = html;
    for (const field of typed) Object.assign(document.getElementById(field.id) ?? {}, { value: field.value });
    every(".player", old).forEach(startPlayer);
  }
  if (focused.id && !focused.isConnected) {
    const again = document.getElementById(focused.id);
    again?.focus();
    if (focused.matches(TEXT_FIELDS)) again?.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }
  isSwapping = false;
  page.sight = fresh.body.dataset.sight;
  drawOpenMazes();
}

function autosave(field) {
  const form = field.form;
  if (!isEdited(field)) form.classList.remove("refused");
  if (field.value === (form.dataset.sent ?? field.defaultValue)) return;
  form.dataset.sent = field.value;
  inTurn(saving(form)).then((isWell) => isWell || delete form.dataset.sent);
}

document.addEventListener("submit", (event) => {
  const form = event.target, button = event.submitter, into = button?.dataset.into ?? form.dataset.into;
  if (form.method === "dialog") return;
  event.preventDefault();
  if (form.getAttribute("method") !== "post") visit(() => `${form.action}?${new URLSearchParams(new FormData(form))}`);
  else if (into) trial(form, button, into);
  else if (form.matches(".locating")) locate(form);
  else if (form.matches(".autosave")) document.activeElement.blur();
  else if (!form.dataset.busy) { // a double click is one decision
    form.dataset.busy = "yes";
    inTurn(saving(form, button)).finally(() => delete form.dataset.busy);
  }
});
document.addEventListener("focusout", (event) => {
  if (!isSwapping && event.target.matches(".autosave :is(input, textarea)")) autosave(event.target);
});
