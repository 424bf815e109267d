// Keeps what is typed or chosen in a form[data-keep] until the server has it, and gives each sending the key
// by which the server knows a repeat. A record holds that key, the form's action, the values that it was served with,
// and those that were changed, which are also spelt out in case their fields should go.
{
  const { fields, kept } = tasuki;
  const states = new WeakMap(); // each form's submission key, and what it took over from an earlier record

  // A form in a live region follows the newest version, unless it is pinned. Any other stays at its own.
  const basisOf = (form) => (form.closest("[data-src]") && !form.matches("[data-pinned]")
    ? [] : [...form.querySelectorAll('[name="version"], [name^="was_"]:not([data-secret])')]);
  const keptFields = (form) => fields.of(form)
    .filter((field) => !field.matches('[type="password"], [data-secret], [data-drawn] :enabled'));
  const byName = (list, read) => Object.fromEntries(list.map((field) => [fields.name(field), read(field)]));
  const servedIn = (form) => byName([...keptFields(form), ...basisOf(form)], fields.served);
  const changedIn = (form, read = fields.value) => byName(keptFields(form).filter(fields.isChanged), read);
  const actionOf = (form) => form.getAttribute("action");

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
    const spelt = { ...inherited?.spelt, ...changedIn(form, fields.spelt) };
    const { served = servedIn(form), action = actionOf(form) } = inherited ?? {};
    kept.set(form.dataset.keep, { submission, action, changed, spelt, served });
  };

  // The names in a record that have no place in the form now, because their field or their choice has gone.
  const goneFrom = (form, { changed, spelt }) => {
    const places = byName(keptFields(form), (field) => field);
    const hasPlace = (name) => name in places && fields.offers(places[name], changed[name]);
    return Object.keys(spelt ?? {}).filter((name) => spelt[name].text && !hasPlace(name));
  };

  const offered = ({ label, text }) => {
    const field = tasuki.element("label", { className: "field" });
    const rows = Math.min(text.split("\n").length, 8);
    field.append(tasuki.element("span", { textContent: label }));
    field.append(tasuki.element("textarea", { defaultValue: text, rows, readOnly: true }));
    return field;
  };

  // Says that the form has been filled in again, and shows what could not be put back.
  const addNote = (form, served, gone) => {
    const note = tasuki.element("div", { className: "restored", textContent: document.body.dataset.restored });
    note.toggleAttribute("data-restored-note");
    note.append(tasuki.button(document.body.dataset.discard, () => {
      forget(form);
      fill(form, served, fields.setServed);
      form.reset();
      tasuki.tell(form, "tasuki:discarded");
    }));
    if (gone.length === 0) return form.appendChild(note);
    note.append(tasuki.element("p", { className: "warning", textContent: document.body.dataset.gone }));
    note.append(...gone.map(offered));
    form.prepend(note); // below the button, a long form could be sent without its being seen
    return note;
  };

  const restore = (form, record) => {
    const served = servedIn(form), gone = goneFrom(form, record);
    const only = (values) => Object.fromEntries(gone.map((name) => [name, values[name]]));
    const differs = Object.keys(served).some((name) => name in record.changed && record.changed[name] !== served[name]);
    if (!differs && gone.length === 0) return;

    const note = addNote(form, served, gone.map((name) => record.spelt[name]));
    // The form goes back to the version that was typed in, and so conflicts with what has happened since.
    const isSameForm = record.action === actionOf(form);
    if (record.served?.version !== served.version && (differs || isSameForm)) {
      fill(form, record.served, fields.setServed);
      // What can no longer be edited is sent along, for the server to say what can be done.
      for (const name of isSameForm ? gone : []) {
        const value = record.changed[name];
        if (name in served || typeof value !== "string") continue;
        note.append(tasuki.element("input", { type: "hidden", name, value }));
      }
    }
    fill(form, record.changed, fields.set);
    form.closest("details")?.setAttribute("open", "");
    const inherited = { changed: only(record.changed), spelt: only(record.spelt) };
    states.set(form, { submission: record.submission, inherited });
    tasuki.tell(form, "input");
  };

  const inherit = (form, record) => {
    // The server may have written a field that has gone into another, such as a comment.
    const isQuoted = ({ label, text }) =>
      keptFields(form).some(({ value }) => value.includes(label) && value.includes(text));
    const gone = goneFrom(form, record).map((name) => record.spelt[name]).filter((entry) => !isQuoted(entry));
    if (gone.length > 0) addNote(form, servedIn(form), gone);
    fill(form, record.changed, fields.set);
    states.get(form).inherited = record;
  };

  const look = () => {
    for (const form of document.querySelectorAll("form[data-keep]")) {
      if (states.has(form)) continue;
      states.set(form, { submission: tasuki.newKey() });
      form.autocomplete = "off"; // on Back, the browser itself would fill in what has been sent
      const record = kept.get(form.dataset.keep);
      if (record?.changed) (form.matches("[data-refused]") ? inherit : restore)(form, record);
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
