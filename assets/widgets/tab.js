// Lets a tab find its session again after a reload. The token is in neither the URL nor a cookie, and is stored only
// while the page is away: a copy of the tab starts afresh, and so does a closed tab that someone opens again later.
//
// A new tab finds its browser's token, and with it unlocked kept work, in the name of a Web Lock that every open tab
// holds. That is never stored, and goes with the last tab.
const KEY = "safecity-session";
const BROWSER = "safecity-browser:";
const RELOAD_MILLISECONDS = 30_000;

async function browserTokens() {
  const held = (await navigator.locks?.query().catch(() => null))?.held ?? [];
  return held.map(({ name }) => name).filter((name) => name.startsWith(BROWSER)).map((name) => name.slice(BROWSER.length));
}

// When its connection returns, Streamlit leaves the old page standing. An app that was started again is locked, so a
// page of unlocked work must be drawn anew.
function onReconnecting() {
  const observer = new MutationObserver(([{ target }]) => {
    if (target.dataset.testConnectionState === "CONNECTED" && window.safecityLock?.isOpen) observer.redraw();
  });
  observer.observe(document.querySelector("[data-testid=stApp]"), { attributeFilter: ["data-test-connection-state"] });
  return observer;
}

export default function ({ data, setStateValue, setTriggerValue }) {
  (window.safecityReconnecting ??= onReconnecting()).redraw = () => setTriggerValue("reconnected", true);
  if (data.token) {
    if (window.safecityToken !== data.token) {
      navigator.locks?.request(BROWSER + data.browser, { mode: "shared" }, () => new Promise(() => {}));
    }
    window.safecityToken = data.token;
    window.onpagehide = () => sessionStorage.setItem(KEY, JSON.stringify({ token: data.token, at: Date.now() }));
    sessionStorage.removeItem(KEY);
    return;
  }
  const left = JSON.parse(sessionStorage.getItem(KEY));
  const reloaded = left && left.at > performance.timeOrigin - RELOAD_MILLISECONDS;
  const tab = window.safecityToken ?? (reloaded ? left.token : "");
  browserTokens().then((browsers) => setStateValue("earlier", { tab, browsers }));
}
