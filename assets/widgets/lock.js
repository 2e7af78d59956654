// The browser's part of the lock. The server decides when it closes; this tells the server that someone is there,
// hides the page on time even if the server cannot be reached, and saves what she had typed and not yet sent.
const SECOND = 1000;
const BETWEEN_SIGNS_OF_USE = 20 * SECOND;
const USES = ["pointerdown", "pointermove", "keydown", "keyup", "wheel", "input"];
const WIDGET = "[class*='st-key-']";
const BOX = "input, textarea, [role=spinbutton]";

function fieldsOf(widget) {
  const inputs = [...widget.querySelectorAll("input, textarea")];
  if (inputs.some(({ type }) => type === "password")) return null;
  const parts = [...widget.querySelectorAll("[role=spinbutton][data-type]")];
  return {
    text: inputs.find(({ type }) => ["text", "textarea", "number"].includes(type))?.value ?? "",
    ticked: inputs.filter(({ type }) => ["checkbox", "radio"].includes(type)).findIndex(({ checked }) => checked),
    chosen: [...widget.querySelectorAll("[data-tag] > [title]")].map(({ title }) => title),
    parts: Object.fromEntries(parts.map((part) => [part.dataset.type, part.textContent])),
  };
}

// A form sends nothing until it is submitted, and any other box nothing until she leaves it.
function unsent(lastTypedIn) {
  const widgets = [...document.querySelectorAll(`[data-testid=stForm] ${WIDGET}`), lastTypedIn];
  const keyOf = (widget) => widget.className.match(/st-key-(\S+)/)[1];
  const found = widgets.filter((widget) => widget?.isConnected).map((widget) => [keyOf(widget), fieldsOf(widget)]);
  return Object.fromEntries(found.filter(([, fields]) => fields));
}

function start() {
  const tab = { tabs: new BroadcastChannel("safecity-lock"), deadline: Infinity, unsent: {}, askedAt: 0, usedAt: 0 };
  const isOver = () => Date.now() >= tab.deadline;
  const isDrawing = () => document.querySelector("[data-test-script-state=running]");

  tab.hide = () => {
    // After locking, the old page stays on the screen until the new one has been drawn.
    tab.isClearing &&= Boolean(isDrawing());
    document.documentElement.classList.toggle("sc-locked", isOver() || Boolean(tab.isClearing));
  };
  // A request that reaches Streamlit as a run ends makes it drop the rest of that run, and the old page would stay.
  // One that follows a click on a link at once can leave the new page empty.
  const isBusy = () => isDrawing() || Date.now() - tab.clickedAt < SECOND / 2;
  document.addEventListener("click", () => (tab.clickedAt = Date.now()), true);
  tab.tell = (name, value) => (isBusy() ? setTimeout(tab.tell, 100, name, value) : tab.send(name, value));
  const remember = () => {
    // The locked page can be on screen a moment before this script is told that the lock has closed.
    const isLocked = !tab.isOpen || isOver() || document.querySelector(".st-key-locked-page");
    if (!isLocked) tab.unsent = unsent(tab.lastTypedIn);
  };
  const ask = (what) => {
    tab.askedAt = Date.now();
    tab.tell("asked", what);
  };
  const use = (event) => {
    // Whoever wakes the laptop need not be the one who left it.
    if (isOver()) return tab.hide();
    tab.usedAt = Date.now();
    if (event.type !== "pointermove") remember();
  };
  const listenTo = (page) => {
    for (const name of USES) page?.addEventListener(name, use, { capture: true, passive: true });
  };
  const look = () => {
    tab.hide();
    if (!tab.isOpen) return;
    remember();
    // The map is a page within this one, and keeps its events to itself.
    for (const frame of document.querySelectorAll("iframe")) listenTo(frame.contentDocument);
    const waited = Date.now() - tab.askedAt;
    const isNearlyOver = Date.now() > tab.deadline - 5 * SECOND;
    if (waited > (isNearlyOver ? 2 * SECOND : BETWEEN_SIGNS_OF_USE)) {
      if (tab.usedAt > tab.askedAt && !isOver()) ask("in use");
      else if (isNearlyOver) ask("how long");
    }
  };
  const noteBox = (element) => {
    if (element?.matches?.(BOX)) tab.lastTypedIn = element.closest(WIDGET);
  };

  tab.tabs.onmessage = () => {
    remember();
    ask("how long");
  };
  // She may begin to type before the first look, or before this script has loaded.
  noteBox(document.activeElement);
  document.addEventListener("focusin", ({ target }) => noteBox(target));
  listenTo(document);
  setInterval(look, SECOND);
  for (const name of ["visibilitychange", "resume"]) document.addEventListener(name, look);
  return tab;
}

export default function ({ data, setTriggerValue }) {
  const tab = (window.safecityLock ??= start());
  const [before, wasOpen] = [tab.protection, tab.isOpen];
  Object.assign(tab, { send: setTriggerValue, protection: data.protection, isOpen: data.secondsLeft !== null });
  if (tab.drawing !== data.drawing) tab.deadline = tab.isOpen ? Date.now() + data.secondsLeft * SECOND : Infinity;
  tab.drawing = data.drawing;
  document.body.dataset.locked = data.lockedLabel;
  if (wasOpen && !tab.isOpen) {
    tab.isClearing = true;
    if (Object.keys(tab.unsent).length) tab.tell("unsent", tab.unsent);
    tab.unsent = {};
  }
  tab.hide();
  // The browser's other tabs follow when kept work is locked or unlocked in this one.
  if (before !== undefined && before !== data.protection) tab.tabs.postMessage("");
}
