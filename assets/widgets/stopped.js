// Says that the app has stopped. Streamlit would leave the stories on screen, and tell her to go to her terminal.
const SECONDS_TO_BE_SURE = 3;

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
  const tab = { tabs: new BroadcastChannel("safecity-quit"), lostFor: 0 };
  // Leaving the page takes the stories out of the browser's memory too.
  tab.leave = tab.tabs.onmessage = () => {
    const html = `<!doctype html><title>SafeCity Explorer</title>${notice(tab.words).outerHTML}`;
    document.body.replaceChildren();
    location.replace(URL.createObjectURL(new Blob([html], { type: "text/html;charset=utf-8" })));
  };
  // An app that stopped for another reason may come back, so this only covers the page.
  setInterval(async () => {
    const isConnected = document.querySelector("[data-test-connection-state=CONNECTED]");
    const answers = isConnected || (await fetch("/_stcore/health").catch(() => null));
    tab.lostFor = answers ? 0 : tab.lostFor + 1;
    tab.cover?.remove();
    document.body.style.display = tab.lostFor < SECONDS_TO_BE_SURE ? "" : "none";
    if (document.body.style.display) tab.cover = document.documentElement.appendChild(notice(tab.words));
  }, 1000);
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
