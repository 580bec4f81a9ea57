
// Moves between the desk's pages without unloading the document: a browser loses the keys typed while it loads one.
let visits = 0; // that are waiting for their turn, or under way

async function fetchPage(address) {
  try {
    return new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
  } catch {
    return null;
  }
}

function startPage() {
  asSent.clear();
  for (const part of every("[data-live]")) asSent.set(part.id, part.innerHTML);
  startScreen();
}

function showPage(fresh) {
  isSwapping = true;
  document.title = fresh.title;
  Object.assign(page, fresh.body.dataset);
  document.body.replaceChildren(...fresh.body.childNodes);
  isSwapping = false;
  scrollTo(0, 0);
  startPage();
  every(".player").forEach(startPlayer);
  drawOpenMazes();
}

async function openPage(address, { isBack = false, mayDiscard = false }) {
  if (!mayDiscard && unsaved().length) return halt([page.typedUnsaved], address);
  const refused = document.querySelector(".refused button[data-key]:not([data-key=u])");
  refused?.form.classList.remove("refused"); // it is told once
  if (!mayDiscard && refused) return halt([page.typedUnsaved], address);
  const fresh = await fetchPage(address);
  if (!fresh) {
    tell(page.unreachable, "bad");
    return false;
  }
  if (!("sight" in fresh.body.dataset)) { // the desk has stopped, and that page says why
    location.assign(address);
    return false;
  }
  const { textContent, className } = document.querySelector("#toast");
  if (!isBack) history.pushState(null, "", address);
  shownAddress = location.href;
  showPage(fresh);
  if (!className) tell(textContent);
  return true;
}

// Where it leads can depend on a decision that is still being saved, so `addressOf` is called in its turn.
function visit(addressOf, options = {}) {
  document.body.classList.toggle("leaving", ++visits > 0);
  return inTurn(() => openPage(addressOf(), options)).finally(() => {
    document.body.classList.toggle("leaving", --visits > 0);
  });
}

const withoutHash = (address) => address.split("#")[0];
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([target], [download], [href^='#'])");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  link.closest("dialog")?.close();
  visit(() => link.href, { mayDiscard: link.matches("#halted a") });
});
addEventListener("popstate", () => {
  const address = location.href;
  if (withoutHash(address) === withoutHash(shownAddress)) return;
  document.activeElement.blur(); // which saves a mark that is being typed
  visit(() => address, { isBack: true }).then((isShown) => isShown || history.pushState(null, "", shownAddress));
});
addEventListener("beforeunload", (event) => (unsaved().length || waiting > visits) && event.preventDefault());
addEventListener("pageshow", (event) => event.persisted && location.reload());

const opened = new URL(location.href);
opened.searchParams.delete("token");
history.replaceState(null, "", opened);
let shownAddress = location.href;
startPage();
