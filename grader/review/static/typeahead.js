
// Keys that are typed while the desk is busy wait, and then act on the page as it is by then.
const heldKeys = [];
const EDITS = { Backspace: "delete", Delete: "forwardDelete", Enter: "insertLineBreak" };
const MOVES = {
  ArrowLeft: ["backward", "character"], ArrowRight: ["forward", "character"],
  Home: ["backward", "lineboundary"], End: ["forward", "lineboundary"],
};
const isCharacter = (stroke) => [...stroke.key].length === 1;

function canWait(event) {
  const withControl = event.ctrlKey || event.metaKey;
  if (event.altKey || withControl) return withControl && event.key === "Enter";
  return isCharacter(event) || event.key in EDITS || event.key in MOVES || event.key === "Escape" || event.key === "Tab";
}

// Writing needs no wait on the page that it is meant for. It must have none, since Korean cannot be played back.
function mustWait(event) {
  if (heldKeys.length || visits) return true;
  const isWriting = document.activeElement.matches(TEXT_FIELDS) || keyed(keyOf(event))[0]?.matches(".autosave textarea");
  return waiting > 0 && !isWriting;
}

function playHeldKeys() {
  setTimeout(() => {
    while (heldKeys.length && !waiting) {
      const stroke = heldKeys.shift();
      if (stroke.isPasted) document.execCommand("insertText", false, stroke.key);
      else if (!handled(stroke)) actAsBrowser(stroke);
    }
  });
}

// What the browser would have done with a key that is no shortcut.
function actAsBrowser(stroke) {
  const focused = document.activeElement, { key } = stroke;
  if (key === "Escape") document.querySelector("dialog[open]")?.close();
  else if (key === "Tab") {
    const stops = every("a[href], button, input, select, textarea, summary, [tabindex='0']").filter((stop) => stop.checkVisibility());
    const next = stops[stops.indexOf(focused) + (stroke.shiftKey ? -1 : 1)];
    next?.focus();
    if (next?.matches("input")) next.select();
  } else if (!focused.matches(TEXT_FIELDS)) {
    if (key === "Enter" ? focused.matches("a, button, summary") : key === " " && focused.matches("button, summary")) focused.click();
  } else if (key in MOVES) getSelection().modify(stroke.shiftKey ? "extend" : "move", ...MOVES[key]);
  else document.execCommand(EDITS[key] ?? "insertText", false, key);
}

// After a failure they would reach the wrong student, and so would the keys that the typist has yet to type.
function dropHeldKeys() {
  if (heldKeys.length) halt(document.querySelector("#toast").cloneNode(true).childNodes);
}

// Stops the keyboard until a button is pressed. `why` is a list of nodes. With an `address`, the reviewer may go on to that page instead.
function halt(why, address = "") {
  const dialog = document.querySelector("#halted"), leaving = dialog.querySelector("a");
  dialog.querySelector("p").replaceChildren(...why);
  dialog.querySelector(".unused").replaceChildren();
  Object.assign(leaving, { href: address, hidden: !address });
  dialog.showModal();
  dialog.querySelector("h2").focus(); // and no button, which the typist's next Enter would press
  heldKeys.splice(0).forEach(showUnused);
  return false;
}

function showUnused(stroke) {
  document.querySelector("#halted .unused").append(Object.assign(document.createElement("kbd"), { textContent: stroke.key }), " ");
}

document.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  if (document.activeElement.matches("#halted[open] h2")) {
    if (!canWait(event) || event.key === "Tab") return;
    event.preventDefault(); // even Escape, with which a typist ends a comment
    showUnused(event);
  } else if (canWait(event) && mustWait(event)) {
    event.preventDefault();
    if (!event.repeat) heldKeys.push(event);
  } else if (handled(event)) event.preventDefault();
});
document.addEventListener("paste", (event) => {
  if (!heldKeys.length) return;
  event.preventDefault();
  heldKeys.push({ key: event.clipboardData.getData("text"), isPasted: true });
});
