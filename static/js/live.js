// Reloads each region whose key has gone stale. While the stream is down, it polls.
{
  const POLL = 4_000;
  const PAUSE = 100; // between two reloads of one region, so that a burst costs two requests

  const stale = new Set(), loading = new Set();
  const signalled = new Map(); // each key's latest time
  let held = false, answeredAt = 0, poller;

  const regions = () => [...document.querySelectorAll("[data-watch]")];
  // Any region may show a date, or what is overdue.
  const watches = (region, key) => key === "today/" || region.dataset.watch.split(" ").some((prefix) => key.startsWith(prefix));

  const flush = () => {
    if (held || document.hidden) return;
    for (const id of stale) {
      if (loading.has(id)) continue;
      stale.delete(id);
      const region = document.getElementById(id);
      if (region?.dataset.src) reload(region);
    }
  };

  const reload = async (region) => {
    loading.add(region.id);
    await htmx.ajax("GET", region.dataset.src, { source: region, target: region, select: `#${region.id}`, swap: "outerMorph", live: true });
    setTimeout(() => {
      loading.delete(region.id);
      flush();
    }, PAUSE);
  };

  tasuki.refresh = (which = regions()) => {
    for (const region of which) stale.add(region.id);
    flush();
  };

  // A drag holds reloads back, because a card that moved under it would change where it lands.
  tasuki.hold = (holding) => {
    held = holding;
    flush();
  };

  // What has gone out of sight leaves the reason, whatever was being written in it, and the way out.
  const showGone = (region, textContent) => {
    const { fields } = tasuki, note = tasuki.element("div", { className: "empty" });
    const typed = [...region.querySelectorAll("form[data-keep]")].flatMap(fields.of).filter(fields.isChanged);
    const texts = typed.map(fields.spelt).filter(({ text }) => text);
    note.append(
      tasuki.element("p", { textContent }),
      ...texts.map(({ label, text }) => tasuki.element("textarea", { value: text, ariaLabel: label, readOnly: true })),
    );
    const close = region.querySelector("[data-close]");
    if (close) note.append(Object.assign(close, { className: "button", textContent: close.ariaLabel }));
    region.replaceChildren(note);
  };

  document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => (ctx.sentAt = performance.now()));

  document.addEventListener("htmx:after:request", (event) => {
    const { ctx } = event.detail, region = ctx.sourceElement;
    if (!ctx.live) return;
    if (ctx.response.status === 404) {
      region.removeAttribute("data-watch");
      showGone(region, tasuki.reasonIn(ctx.text));
    } else if (held || ctx.sentAt < answeredAt || !region.dataset.watch) {
      stale.add(region.id); // it would undo a drag, or the answer to a form
    } else if (ctx.response.status === 200 || ctx.response.status === 401) {
      return;
    }
    event.preventDefault();
  });

  // What arrives above the field that I am typing in must not push it away.
  document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
    const field = ctx.live && ctx.target.querySelector("input:focus, textarea:focus");
    if (field) ctx.anchored = { field, top: field.getBoundingClientRect().top };
  });
  document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
    if (!ctx.anchored?.field.isConnected) return;
    const { field, top } = ctx.anchored;
    field.closest("#panel, main").scrollBy(0, field.getBoundingClientRect().top - top);
  });

  // An answer can be older than a signal that arrived while it was on its way.
  document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
    if (ctx.live) return;
    const missed = [...signalled].filter(([, at]) => at > ctx.sentAt).map(([key]) => key);
    tasuki.refresh(regions().filter((region) => missed.some((key) => watches(region, key))));
  });

  document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
    if (ctx.request.method !== "POST") return;
    answeredAt = performance.now();
    if (poller || ctx.response.status === 409) setTimeout(tasuki.refresh);
  });

  // No signal comes a second time, so a reload that fails is tried again.
  document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
    const failed = !ctx.response?.status || ctx.response.status >= 500;
    if (ctx.live && failed && !poller) setTimeout(tasuki.refresh, POLL, [ctx.sourceElement]);
  });

  const hear = ({ data: { key, state } }) => {
    if (key) {
      signalled.set(key, performance.now());
      return tasuki.refresh(regions().filter((region) => watches(region, key)));
    }
    clearInterval(poller);
    poller = state === "down" ? setInterval(tasuki.refresh, POLL) : undefined;
    document.getElementById("polling").hidden = !poller;
    if (!poller) tasuki.refresh(); // whatever happened before the stream opened
  };

  if (tasuki.person && regions().length > 0) {
    const shared = "SharedWorker" in window;
    const port = shared ? new SharedWorker(tasuki.worker, { name: `person ${tasuki.person}` }).port : new Worker(tasuki.worker);
    port.onmessage = hear;
    // Without a shared stream only the tab in front has one, or six tabs would take every connection.
    const attend = () => port.postMessage(shared || !document.hidden);
    attend();
    addEventListener("pagehide", () => port.postMessage(false));
    addEventListener("pageshow", (event) => event.persisted && attend());
    document.addEventListener("visibilitychange", () => {
      if (!shared) attend();
      flush();
    });
  }
}
