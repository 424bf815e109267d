// How forms behave: sending on change, taking turns, staying at their version, and starting afresh once sent.
{
  const PINNED = "hx-morph-skip";
  const busy = new Set();
  const waiting = new Map(); // each form that waits its turn, and the button that sent it, as it was then
  let ledAway = false;

  const textOf = (form) => JSON.stringify(tasuki.fields.of(form).map(tasuki.fields.value));
  const { isEdited } = tasuki;

  // The keys change a closed select at every step, and only the choice that is settled on is to be sent.
  let steppedAt = -Infinity, unsettled;
  const settle = (select) => {
    if (select !== unsettled) return;
    unsettled = undefined;
    select.form.requestSubmit();
  };
  tasuki.on("keydown", "form[data-auto] select", (select, event) => {
    steppedAt = [" ", "Tab", "Enter"].includes(event.key) ? -Infinity : performance.now();
    if (event.key !== "Enter") return;
    if (select === unsettled) event.preventDefault();
    settle(select);
  });
  tasuki.on("focusout", "select", settle);
  tasuki.on("change", "form[data-auto]", (form, { target }) => {
    if (target.closest("[data-manual]")) return;
    unsettled = target.matches("select:focus") && performance.now() - steppedAt < 50 ? target : undefined;
    if (!unsettled) form.requestSubmit();
  });

  // A filter leads to another page. On Back, this one must show the filters that its own rows were chosen by.
  tasuki.on("submit", 'form[data-auto]:not([method="post"])', (form) => {
    form.autocomplete = "off";
    addEventListener("pagehide", () => form.reset(), { once: true });
  });

  // A reload would put a new version under half-typed text, and so defeat the version check.
  tasuki.on("input", "form[data-pinned]", (form) => form.setAttribute(PINNED, ""));
  const unpin = (form, event) => {
    if (form.contains(event.relatedTarget) || isEdited(form) || form.querySelector(".restored .field")) return;
    form.removeAttribute(PINNED);
    tasuki.refresh([form.closest("[data-src]")]);
  };
  tasuki.on("focusout", `[data-src] form[data-pinned][${PINNED}]`, unpin);
  tasuki.on("tasuki:discarded", `[data-src] form[data-pinned][${PINNED}]`, unpin);

  // A reload renews the originals but not a field that has been touched, which would then pass for my change.
  document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
    const form = document.querySelector(`[data-src] form[data-pinned]:not([${PINNED}])`);
    if (form && form !== ctx.request.form && isEdited(form)) form.reset();
  });

  // A step waits for what was begun before it: the field that its click left and so saved, and the outboxes.
  tasuki.on("submit", "[data-task] form", (form, event) => {
    if (!form.elements.version || tasuki.isForOutbox(event)) return;
    const task = form.closest("[data-task]"), fields = task.querySelector(`[data-auto][${PINNED}]`);
    const refusedBefore = fields && !busy.has(fields) && isEdited(fields);
    if (refusedBefore && form.matches("[data-steps]")) fields.requestSubmit();
    const onTheirWay = form.matches("[data-auto]") ? [] : tasuki.flushOutboxes(task);
    if (onTheirWay.length === 0 && ![...busy].some((other) => other.matches("[data-auto]"))) return;
    event.preventDefault();
    event.stopPropagation();
    waiting.set(form, event.submitter?.cloneNode());
    if (onTheirWay.some((entry) => entry.file)) tasuki.toast(document.body.dataset.afterFiles, "lasting");
  }, true);

  const resume = () => {
    const turns = [...waiting];
    waiting.clear();
    for (const [form, pressed] of turns) {
      const action = pressed?.getAttribute("formaction");
      const isSame = (other) => other.getAttribute("formaction") === action && other.value === pressed.value;
      const button = action ? [...form.elements].find(isSame) : undefined;
      if (form.isConnected && (button || !action)) form.requestSubmit(button);
    }
  };

  document.addEventListener("tasuki:sent", resume);
  document.addEventListener("tasuki:not-sent", () => {
    if (waiting.size > 0) document.querySelector("#toasts > :not(.problem)")?.remove();
    waiting.clear();
  });

  document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
    const { form, method } = ctx.request;
    if (method !== "POST" || !form) return;
    busy.add(form);
    ctx.sent = textOf(form);
  });

  document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
    if (ctx.sent === undefined) return;
    const { form } = ctx.request;
    ctx.accepted = ctx.response.status < 400;
    ctx.typedOn = textOf(form) !== ctx.sent;
    if (ctx.accepted && form.matches("[data-pinned]")) form.removeAttribute(PINNED);
    if (ctx.hx.replaceurl) tasuki.replaceAddress(ctx.hx.replaceurl);
    ledAway ||= Boolean(ctx.hx.redirect);
  });

  document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
    if (ctx.sent === undefined) return;
    const { form } = ctx.request;
    busy.delete(form);
    if (!ctx.accepted) return waiting.clear(); // going on would wipe away the reason
    if (ctx.typedOn) tasuki.tell(form, "input"); // what was typed on the way stays, and is pinned and kept again
    else if (!ctx.hx.redirect) form.reset();
    setTimeout(resume);
  });

  // Back can bring a page out of the browser's memory, with the form that was sent still filled in.
  addEventListener("pageshow", (event) => event.persisted && ledAway && location.reload());

  tasuki.on("change", "[data-all]", (all) => {
    for (const box of document.querySelectorAll(`[form="${all.dataset.all}"]`)) box.checked = all.checked;
    tasuki.tell(document.getElementById(all.dataset.all), "input");
  });
  // Shift carries a tick, or its removal, over the rows since the last one.
  let lastPicked;
  tasuki.on("click", ".pick [form]", (box, event) => {
    const boxes = [...document.querySelectorAll(".pick [form]")];
    const ends = [boxes.indexOf(lastPicked), boxes.indexOf(box)];
    lastPicked = box;
    if (!event.shiftKey || ends[0] < 0) return;
    for (const other of boxes.slice(Math.min(...ends), Math.max(...ends) + 1)) other.checked = box.checked;
  });
  tasuki.on("reset", "form[id]", (form) => {
    for (const all of document.querySelectorAll(`[data-all="${form.id}"]`)) all.checked = false;
  });

  tasuki.on("focusin", "[data-select]", (field) => field.select());
}
