// Gives the page its language and direction, and replaces the words that Streamlit has only in English.
const ATTRIBUTES = ["aria-label", "aria-valuetext", "title"];

function pattern(english) {
  const escaped = english.replace(/[.*+?^$()|[\]\\]/g, "\\$&");
  return new RegExp(`^${escaped.replace(/\{(\w+)\}/g, "(?<$1>.*?)")}$`, "s");
}

function reword(node, rules, replaced) {
  // React sets the English again whenever it changes, so ours counts only while it still stands there.
  const earlier = replaced.get(node);
  const english = earlier?.ours === node.nodeValue ? earlier.english : node.nodeValue;
  for (const [expression, words] of rules) {
    const found = expression.exec(english);
    if (found) {
      const ours = words.replace(/\{(\w+)\}/g, (_, name) => found.groups[name]);
      replaced.set(node, { english, ours });
      if (node.nodeValue !== ours) node.nodeValue = ours;
      return;
    }
  }
}

function apply({ data, scopes, replaced }) {
  const main = document.querySelector('[data-testid="stMain"]');
  if (main && main.lang !== data.page.lang) Object.assign(main, data.page);
  // This runs at every change of the page, and a search by ancestor is slow.
  for (const [selector, rules] of scopes) {
    for (const element of [...document.querySelectorAll(selector)].flatMap((each) => [each, ...each.querySelectorAll("*")])) {
      const attributes = ATTRIBUTES.map((name) => element.getAttributeNode(name)).filter(Boolean);
      const texts = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
      // An icon is a word, which its font turns into a picture.
      if (element.dataset?.testid !== "stIconMaterial") [...attributes, ...texts].forEach((node) => reword(node, rules, replaced));
    }
  }
}

function start() {
  const state = { replaced: new WeakMap(), isDue: false };
  new MutationObserver(() => {
    if (state.isDue) return;
    state.isDue = true;
    requestAnimationFrame(() => {
      state.isDue = false;
      apply(state);
    });
  }).observe(document.body, { subtree: true, childList: true, characterData: true, attributeFilter: ATTRIBUTES });
  return state;
}

export default function ({ data }) {
  const state = (window.safecityLanguage ??= start());
  state.data = data;
  state.scopes = Object.entries(data.words).map(([selector, words]) => [
    selector,
    words.map(([english, ours]) => [pattern(english), ours]),
  ]);
  if (document.documentElement.lang !== data.app.lang || !document.dir) {
    Object.assign(document.documentElement, data.app);
    // Streamlit's calendar, and the way that its arrow keys go, follow the browser's language.
    Object.defineProperty(navigator, "language", { value: data.browser, configurable: true });
    window.dispatchEvent(new Event("languagechange"));
  }
  apply(state);
}
