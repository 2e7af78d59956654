// Tells a test when the app has answered what was done to it. A click starts a run only after a timer or two, and the
// page says "running" only once the server does, so this follows the timers, the uploads and the websocket itself.
(() => {
  if (window.busyWith) return;
  // The fields of Streamlit's BackMsg, ClientState and ForwardMsg, and the status of a run that gives way to another.
  const [RERUN, FRAGMENT, AUTOMATIC, RUN_BEGAN, RUN_ENDED, CUT_SHORT] = [11, 5, 6, 4, 6, 2];
  // The map holds back a click for this long, and a slider for less.
  const LONGEST_DEBOUNCE = 250;
  // The server may merge requests into one run, or drop one for a fragment that has gone, and says so to nobody.
  const WAIT_FOR_MERGED = 700;
  // Streamlit draws the whole page again for each message that comes alone, which is half of the browser's work. So
  // a run's messages reach it together, as from a fast app, unless the run is long or a test sets `hearsAtOnce`.
  const [HOLD_IN_A_RUN, HOLD_AFTER_A_RUN] = [2000, 10];
  const { setTimeout: start, clearTimeout: clear } = window;
  const [timers, held] = [new Map(), []];
  const run = { isAwaited: false, isGoing: false, unanswered: 0, heardAt: 0 };
  let [uploads, changes, delivery] = [0, 0, null];

  function fieldsOf(bytes) {
    const fields = {};
    let at = 0;
    const number = () => {
      let [value, scale] = [0, 1];
      for (; bytes[at] > 127; scale *= 128) value += (bytes[at++] - 128) * scale;
      return value + bytes[at++] * scale;
    };
    while (at < bytes.length) {
      const [tag, value] = [number(), number()];
      fields[tag >> 3] = (tag & 7) === 2 ? bytes.subarray(at, (at += value)) : value;
    }
    return fields;
  }

  function sent(message) {
    const request = message[RERUN] && fieldsOf(message[RERUN]);
    if (!request || request[AUTOMATIC]) return;
    run.isAwaited ||= !request[FRAGMENT]?.length;
    run.unanswered += 1;
    run.heardAt = performance.now();
  }

  function heard(message) {
    if (RUN_BEGAN in message) Object.assign(run, { isAwaited: false, isGoing: true, unanswered: Math.max(run.unanswered - 1, 0) });
    if (RUN_ENDED in message) run.isGoing = message[RUN_ENDED] === CUT_SHORT;
    run.heardAt = performance.now();
  }

  function hold(event) {
    if (!event.isTrusted) return;
    const message = fieldsOf(new Uint8Array(event.data));
    heard(message);
    event.beginsARun = RUN_BEGAN in message;
    if (window.hearsAtOnce) return;
    event.stopImmediatePropagation();
    if (held.push(event) > 1 && run.isGoing) return;
    clear(delivery);
    delivery = start(deliver, run.isGoing ? HOLD_IN_A_RUN : HOLD_AFTER_A_RUN);
  }

  function deliver() {
    // Given a second run before it has drawn the first, Streamlit takes it for another change of page, and empties that.
    const next = held.findIndex((event, at) => at && event.beginsARun);
    for (const { target, data } of held.splice(0, next < 0 ? Infinity : next)) target.dispatchEvent(new MessageEvent("message", { data }));
    if (held.length) delivery = start(() => requestIdleCallback(deliver, { timeout: 500 }), 20);
  }

  window.WebSocket = class extends WebSocket {
    constructor(...options) {
      super(...options);
      this.addEventListener("message", hold);
    }
    send(bytes) {
      sent(fieldsOf(bytes));
      super.send(bytes);
    }
  };

  window.XMLHttpRequest = class extends XMLHttpRequest {
    send(body) {
      uploads += 1;
      this.addEventListener("loadend", () => (uploads -= 1));
      super.send(body);
    }
  };

  window.setTimeout = (act, delay = 0, ...given) => {
    const timer = start(() => (timers.delete(timer), act(...given)), delay);
    if (delay <= LONGEST_DEBOUNCE) timers.set(timer, act);
    return timer;
  };
  window.clearTimeout = window.clearInterval = (timer) => (timers.delete(timer), clear(timer));

  // With no graphics card, drawing a spinner takes as much of the processor as the work that it stands for.
  const still = new CSSStyleSheet();
  still.replaceSync(`* { animation-duration: 0s !important; transition-duration: 0s !important; caret-animation: manual }
    [data-testid=stStatusWidget] img { display: none }`);
  document.adoptedStyleSheets.push(still);

  new MutationObserver(() => (changes += 1)).observe(document, { childList: true, subtree: true });

  window.busyWith = () => {
    if (run.isAwaited || run.isGoing || held.length) return "a run";
    if (run.unanswered && performance.now() - run.heardAt < WAIT_FOR_MERGED) return "a request";
    run.unanswered = 0;
    if (uploads) return "an upload";
    const unfinished = "[data-test-script-state]:not([data-test-script-state=notRunning]), [data-testid=stProgress], [data-testid=stSkeleton]";
    const maps = [...document.querySelectorAll("iframe[src*=st_folium]")];
    // A map takes its role once its scripts have come and it is drawn.
    if (maps.some((map) => !map.contentDocument?.querySelector("[role=application]"))) return "a map";
    if (document.querySelector(unfinished)) return document.querySelector(unfinished).dataset.testid;
    if (timers.size) return `the timers ${[...timers.values()]}`;
    return maps.map((map) => map.contentWindow.busyWith?.()).find(Boolean);
  };

  // React passes work on without timers, so the browser must also run out of work, and twice with nothing changed.
  window.atRest = async () => {
    for (let calm = 0; calm < 2; ) {
      while (busyWith()) await new Promise((done) => start(done, 40));
      const before = changes;
      await new Promise((done) => start(() => requestIdleCallback(done, { timeout: 500 }), 20));
      calm = busyWith() || changes !== before ? 0 : calm + 1;
    }
    return true;
  };
})();
