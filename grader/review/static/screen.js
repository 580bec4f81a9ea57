
// The tabs, the editor and the trials of a student's screen.
const shownPanel = () => document.querySelector(".panel:not([hidden])");

function showTab(path) {
  for (const panel of every(".panel")) panel.hidden = panel.dataset.path !== path;
  for (const tab of every("[role=tab]")) tab.setAttribute("aria-selected", tab.dataset.shows === path);
  const panel = shownPanel(), frame = panel.querySelector("iframe:not([src])");
  if (frame) frame.src = frame.dataset.src;
  if (!panel.dataset.wasShown) panel.querySelector(".marked")?.scrollIntoView({ block: "center", container: "nearest" });
  panel.dataset.wasShown = "yes";
}

function showNearMiss() {
  const found = document.querySelector(".near-miss"), path = found?.querySelector("[name=key]").value;
  found?.scrollIntoView({ block: "nearest" });
  if (every(".panel").some((panel) => panel.dataset.path === path)) showTab(path);
}

function turnTab(by) {
  const paths = every(".panel").map((panel) => panel.dataset.path);
  if (paths.length) showTab(paths.at((paths.indexOf(shownPanel().dataset.path) + by) % paths.length));
}

// It opens at the line that the comment field names, which is the first known line to begin with.
function toggleEditor(panel) {
  if (!panel.classList.toggle("editing")) return;
  const editor = panel.querySelector(".editor textarea"), lines = editor.value.split("\n");
  const line = Number(panel.querySelector("[name=line]").value) || 1, at = lines.slice(0, line).join("\n").length;
  editor.focus();
  editor.setSelectionRange(at, at);
  editor.scrollTop = (editor.scrollHeight * line) / lines.length - editor.clientHeight / 2;
}

// A report is easier to read without the findings beside it. The choice holds from one student to the next.
function widen(isWide) {
  document.querySelector(".screen").classList.toggle("widened", isWide);
  sessionStorage.setItem("wide", isWide ? "yes" : "");
}

async function tryCandidates(list) {
  for (const button of every("[data-at-once]", list)) {
    if (button.isConnected && list.open) await trial(button.form, button, button.dataset.into);
  }
}

document.addEventListener("click", ({ target }) => {
  const shows = target.closest("[data-shows]"), opens = target.closest("[data-opens]");
  if (shows) showTab(shows.dataset.shows);
  if (opens) document.getElementById(opens.dataset.opens).showModal();
  if (target.closest("[data-widens]")) widen(!document.querySelector(".widened"));
  if (target.matches("dialog")) target.close();
  if (target.closest("[data-edits]")) toggleEditor(target.closest(".panel"));
  if (target.matches(".panel [data-line]")) {
    const fields = target.closest(".panel").querySelector(".commenting").elements;
    fields.line.value = target.dataset.line;
    fields.text.focus();
  }
});
document.addEventListener("change", ({ target }) => target.matches(".narrowing select") && target.form.requestSubmit());
document.addEventListener("toggle", ({ target }) => target.matches(".choosing:not(.urgent)") && tryCandidates(target), true);
// A click in a PDF takes the keyboard, which comes back when the pointer leaves it.
document.addEventListener("pointerover", ({ target }) => {
  if (document.activeElement.matches("iframe") && target !== document.activeElement) document.activeElement.blur();
});

function startScreen() {
  every(".choosing.urgent").forEach(tryCandidates);
  if (shownPanel()) showTab(shownPanel().dataset.path);
  if (sessionStorage.getItem("wide") && shownPanel() && !document.querySelector(".need")) widen(true);
}
