// The server draws a form's [data-drawn] part again from all that the form holds, which is also what is kept of it.
if (document.querySelector("[data-drawn]")) {
  const { fields } = tasuki, FIELD = "[data-drawn] [name]";
  const form = () => document.querySelector("form:has([data-drawn])");
  const state = () => String(new URLSearchParams(new FormData(form())));
  const served = state(), source = document.querySelector("main");
  let wish, sent;

  const keep = () => {
    form().elements.sketch.value = state() === served ? "" : state();
    tasuki.tell(form(), "input");
  };
  const draw = (sketch = state()) => {
    sent = state();
    source.setAttribute("hx-sync", "replace");
    htmx.ajax("POST", form().action, { source, swap: "none", sketch: `${sketch}&wish=${wish ?? "preview"}` });
  };

  tasuki.on("input", FIELD, keep);
  tasuki.onTyped(".builder " + FIELD, () => draw());
  tasuki.on("change", FIELD, () => {
    wish ??= "draw";
    draw();
  });
  tasuki.on("click", "[name=wish]", (button, event) => {
    event.preventDefault();
    wish = button.value;
    draw();
  });
  tasuki.on("submit", "form", () => (wish = sent = undefined), true);
  tasuki.on("tasuki:discarded", "form:has([data-drawn])", () => location.reload());

  source.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    if (ctx.sketch) ctx.request.body = new URLSearchParams(ctx.sketch);
  });
  // An answer must not undo what has been typed since.
  source.addEventListener("htmx:after:request", (event) => {
    if (event.detail.ctx.sketch && state() !== sent) event.preventDefault();
  });
  source.addEventListener("htmx:before:response", ({ detail: { ctx } }) => {
    if (!ctx.response.raw.ok) wish = undefined;
  });
  document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
    if (!ctx.sketch || !wish) return;
    wish = undefined;
    for (const field of fields.of(form()).filter(fields.isChanged)) {
      if (field.matches(FIELD)) fields.set(field, fields.served(field));
    }
    form().querySelector("[data-drawn] [autofocus]")?.focus();
    keep();
  });

  // A conflict takes the colleague's changes into the fields, and the preview has to follow.
  document.addEventListener("htmx:finally:swap", ({ detail: { ctx } }) => {
    if (ctx.response.status === 409 && !ctx.sketch && document.querySelector(".builder")) draw();
  });

  addEventListener("DOMContentLoaded", () => {
    const { sketch } = form().elements;
    if (!sketch.value) return;
    sketch.parentElement.inert = true;
    wish = "draw";
    draw(sketch.value);
  });
}
