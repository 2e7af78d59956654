// Says that the app has stopped. Streamlit would leave the stories on screen, and tell her to go to her terminal.
const MILLISECONDS_TO_BE_SURE = 3000;

function notice({ title, advice }) {
  const page = document.createElement("main");
  page.dir = "auto";
  page.style = `position: fixed; inset: 0; z-index: 2147483647; display: grid; place-content: center; padding: 2rem;
    text-align: center; font-family: system-ui, sans-serif; color-scheme: light dark; background: Canvas; color: CanvasText`;
  page.appendChild(document.createElement("h1")).textContent = title;
  page.appendChild(document.createElement("p")).textContent = advice;
  return page;
}

function start() {
  const tab = { tabs: new BroadcastChannel("safecity-quit") };
  // Leaving the page takes the stories out of the browser's memory too.
  tab.leave = tab.tabs.onmessage = () => {
    const html = `<!doctype html><title>SafeCity Explorer</title>${notice(tab.words).outerHTML}`;
    document.body.replaceChildren();
    location.replace(URL.createObjectURL(new Blob([html], { type: "text/html;charset=utf-8" })));
  };
  // The connection may come back, as it does when a laptop wakes. So this only covers the page, and her typing stays.
  const app = document.querySelector("[data-testid=stApp]");
  const look = () => {
    const lock = window.safecityLock;
    if (app.dataset.testConnectionState !== "CONNECTED") tab.lost ??= { at: Date.now(), drawing: lock?.drawing };
    // An app that was started again is locked, and the old page stands until that app has answered.
    else if (!lock?.isOpen || lock.drawing !== tab.lost?.drawing) tab.lost = null;
    const isGone = Boolean(tab.lost) && Date.now() - tab.lost.at >= MILLISECONDS_TO_BE_SURE;
    if (isGone === Boolean(tab.cover?.isConnected)) return;
    document.body.style.display = isGone ? "none" : "";
    if (isGone) tab.cover = document.documentElement.appendChild(notice(tab.words));
    else tab.cover.remove();
  };
  setInterval(look, 500);
  // The timers of a tab in the background may wait for a minute.
  new MutationObserver(look).observe(app, { attributeFilter: ["data-test-connection-state"] });
  document.addEventListener("visibilitychange", look);
  return tab;
}

export default function ({ data }) {
  const tab = (window.safecityStopped ??= start());
  tab.words = data;
  if (data.hasQuit) {
    tab.tabs.postMessage("");
    tab.leave();
  }
}
