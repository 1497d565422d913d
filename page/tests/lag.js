// What a busy machine does now and then, done all the time: a race in the page or in a test then shows at once.

/** Runs in the page. Holds back the engine's replies and the browser's own events, each kind in its order. */
export function lag(milliseconds) {
  const later = setTimeout;
  const queues = new Map();
  const holdBack = (kind, act) => {
    const due = new Promise((resolve) => later(resolve, Math.random() < 0.5 ? 0 : milliseconds));
    queues.set(kind, Promise.all([queues.get(kind), due]).then(act));
  };
  const delay = (source, type) => {
    const again = (event) => {
      if (!event.isTrusted) return;
      event.stopImmediatePropagation();
      const { target } = event;
      holdBack(source, () => target.dispatchEvent(new event.constructor(type, event)));
    };
    source.addEventListener(type, again, true);
  };
  for (const type of ["close", "hashchange", "storage"]) delay(window, type);
  for (const name of ["Worker", "WebSocket"]) {
    window[name] = class extends window[name] {
      constructor(...parts) {
        super(...parts);
        for (const type of ["message", "close"]) delay(this, type);
      }
    };
  }
}
