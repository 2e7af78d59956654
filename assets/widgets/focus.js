// A pressed button often gives way to the next step. The browser then forgets where she was, and Tab would skip that step.
const CONTROLS = '[data-testid="stMain"] :is(a, button, input, textarea, summary, .stBidiComponent)';
let pressed = null;

function remember({ target }) {
  const button = target.closest?.('[data-testid="stMain"] button');
  pressed = button && { button, before: new WeakSet(document.querySelectorAll(CONTROLS)) };
}

function resume({ key, shiftKey }) {
  if (key !== "Tab" || !pressed || pressed.button.isConnected) return;
  const next = [...document.querySelectorAll(CONTROLS)].find((each) => !pressed.before.has(each) && each.checkVisibility());
  pressed = null;
  if (!next || shiftKey || document.activeElement !== document.body) return;
  // Tab goes on from here, into the first control that is new.
  const start = next.closest('[data-testid="stElementContainer"], [data-testid="stLayoutWrapper"]');
  start.tabIndex = -1;
  start.focus();
  start.onblur = () => start.removeAttribute("tabindex");
}

// In a narrow window the menu lies over the page. A press beside it closes it there, and only there.
function leaveMenu({ target }) {
  if (!target.closest?.('[data-testid="stSidebar"] a')) return;
  document.querySelector('[data-testid="stMain"]').dispatchEvent(new MouseEvent("mousedown", { bubbles: true }));
}

export default function () {
  if (window.safecityKeepsFocus) return;
  window.safecityKeepsFocus = true;
  document.addEventListener("click", remember, true);
  document.addEventListener("click", leaveMenu);
  document.addEventListener("keydown", resume, true);
}
