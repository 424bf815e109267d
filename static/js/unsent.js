// Keeps what is typed or chosen in a form[data-keep] until the server has it, and gives each sending the key
// by which the server knows a repeat. A record holds that key, the values that the form was served with,
// and those that were changed.
{
  const { fields, kept } = tasuki;
  const states = new WeakMap(); // each form's submission key, and the record that it took over in a conflict

  // A form in a live region follows the newest version, unless it is pinned. Any other stays at its own.
  const basisOf = (form) => (form.closest("[data-src]") && !form.matches("[data-pinned]")
    ? [] : [...form.querySelectorAll('[name="version"], [name^="was_"]:not([data-secret])')]);
  const keptFields = (form) => fields.of(form)
    .filter((field) => !field.matches('[type="password"], [data-secret], [data-drawn] :enabled'));
  const byName = (list, read) => Object.fromEntries(list.map((field) => [fields.name(field), read(field)]));
  const servedIn = (form) => byName([...keptFields(form), ...basisOf(form)], fields.served);
  const changedIn = (form) => byName(keptFields(form).filter(fields.isChanged), fields.value);

  const fill = (form, values, set) => {
    for (const field of [...keptFields(form), ...basisOf(form)]) {
      if (fields.name(field) in values) set(field, values[fields.name(field)]);
    }
  };

  const forget = (form) => {
    kept.remove(form.dataset.keep);
    states.set(form, { submission: tasuki.newKey() });
    form.querySelector("[data-restored-note]")?.remove();
  };

  // After a conflict the record stays at the old version, so that a reload meets the conflict again.
  const keep = (form) => {
    const { submission, inherited } = states.get(form);
    const changed = { ...inherited?.changed, ...changedIn(form) };
    if (Object.keys(changed).length === 0) return kept.remove(form.dataset.keep);
    kept.set(form.dataset.keep, { submission, changed, served: inherited?.served ?? servedIn(form) });
  };

  const restoredNote = (form, served) => {
    const note = tasuki.element("p", { className: "restored", textContent: document.body.dataset.restored });
    note.toggleAttribute("data-restored-note");
    note.append(tasuki.button(document.body.dataset.discard, () => {
      forget(form);
      fill(form, served, fields.setServed);
      form.reset();
      tasuki.tell(form, "tasuki:discarded");
    }));
    return note;
  };

  const restore = (form, record) => {
    const served = servedIn(form);
    const outdated = record.served?.version !== served.version;
    const unsent = Object.entries(record.changed ?? {})
      .filter(([name, value]) => (name in served ? value !== served[name] : outdated));
    if (unsent.length === 0) return;

    const note = restoredNote(form, served);
    // The form goes back to the version that was typed in, and so conflicts with what has happened since.
    if (outdated) fill(form, record.served, fields.setServed);
    fill(form, record.changed, fields.set);
    // Text whose field has gone meanwhile is shown, and sent along for the server to say what can be done.
    for (const [name, value] of unsent) {
      if (name in served || typeof value !== "string") continue;
      const ariaLabel = document.body.dataset.restored;
      note.append(tasuki.element("textarea", { name, value, ariaLabel, readOnly: true }));
    }
    form.append(note);
    form.closest("details")?.setAttribute("open", "");
    states.set(form, { submission: record.submission });
    tasuki.tell(form, "input");
  };

  const inherit = (form, record) => {
    fill(form, record.changed, fields.set);
    states.get(form).inherited = record;
  };

  const look = () => {
    for (const form of document.querySelectorAll("form[data-keep]")) {
      if (states.has(form)) continue;
      states.set(form, { submission: tasuki.newKey() });
      form.autocomplete = "off"; // on Back, the browser itself would fill in what has been sent
      const record = kept.get(form.dataset.keep);
      if (record) (form.matches("[data-refused]") ? inherit : restore)(form, record);
    }
  };

  // The answer to a conflict has replaced the form, or else holds a page to take the new form from.
  const showConflict = (form, answer) => {
    const page = new DOMParser().parseFromString(answer, "text/html");
    const renewed = page.querySelector(`form[data-refused][data-keep="${CSS.escape(form.dataset.keep)}"]`);
    if (renewed && form.isConnected) {
      // The server never sends a password back.
      for (const { name, value } of form.querySelectorAll('[type="password"]')) renewed.elements[name].value = value;
      form.replaceWith(renewed);
      htmx.process(renewed);
    }
    const successor = [...document.querySelectorAll("form[data-refused]")].find((other) => !states.has(other));
    const record = kept.get(form.dataset.keep);
    if (!successor) return;
    successor.parentElement.querySelector('[role="alert"]')?.scrollIntoView({ block: "center" });
    if (!record) return;
    kept.remove(form.dataset.keep);
    kept.set(successor.dataset.keep, record);
  };

  // Empties a form for the next entry, and gives what it held.
  tasuki.takeOut = (form) => {
    const held = { submission: states.get(form).submission, changed: changedIn(form) };
    forget(form);
    form.reset();
    return held;
  };

  tasuki.putBack = (form, { submission, changed }) => {
    fill(form, changed, fields.set);
    states.set(form, { submission });
    keep(form);
  };

  look();
  document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
    if (ctx.response.status === 409 && ctx.request.form?.dataset.keep) showConflict(ctx.request.form, ctx.text);
    look();
  });
  document.addEventListener("htmx:config:request", ({ detail: { ctx: { request } } }) => {
    if (states.has(request.form)) request.body.set("submission", states.get(request.form).submission);
  });

  // A form is done with once its submission has been taken, even from a confirmation that sent it again.
  document.addEventListener("htmx:after:request", ({ detail: { ctx: { request, response } } }) => {
    const submission = request.body?.get("submission");
    if (!submission || response.status >= 400) return;
    kept.removeSubmission(submission);
    if (states.has(request.form)) forget(request.form);
    for (const form of document.querySelectorAll("form[data-keep]")) {
      if (states.get(form)?.submission === submission) tasuki.takeOut(form);
    }
  });

  document.addEventListener("input", ({ target }) => {
    const form = target.form ?? target; // a field can stand outside its form
    if (states.has(form)) keep(form);
  });
  tasuki.on("click", "form[data-keep] [data-cancel]", (link) => forget(link.closest("form")));
}
