// The request's form: its files add up however they come, and what stands beside it follows its departments.
{
  const FORM = "form:has([data-chosen])";
  const chosen = new WeakMap(); // each form's files, since a field forgets them at the next choice

  const show = (form, files) => {
    const transfer = new DataTransfer(), list = form.querySelector("[data-chosen]");
    for (const file of files) transfer.items.add(file);
    form.elements.file.files = transfer.files;
    chosen.set(form, files);
    list.replaceChildren(...files.map((file) => {
      const item = tasuki.element("li"), remove = tasuki.button("×", () => {
        show(form, files.filter((other) => other !== file));
        form.elements.file.focus();
      });
      remove.ariaLabel = list.dataset.chosen.replace("%s", () => file.name);
      item.append(tasuki.element("span", { textContent: file.name }), remove);
      return item;
    }));
  };

  const add = (form, files, event) => {
    if (files.length > 0) event.preventDefault();
    show(form, [...(chosen.get(form) ?? []), ...files]);
  };

  tasuki.on("change", `${FORM} [name=file]`, (field, event) => add(field.form, field.files, event));
  tasuki.on("dragover", FORM, (form, event) => tasuki.carriesFiles(event) && event.preventDefault());
  tasuki.on("drop", FORM, (form, event) => {
    const question = event.target.closest(".question")?.querySelector("[type=file]");
    if (!question) return add(form, event.dataTransfer.files, event);
    event.preventDefault();
    question.files = event.dataTransfer.files;
  });
  tasuki.on("paste", FORM, (form, event) => add(form, tasuki.pastedFiles(event), event));
  tasuki.on("reset", FORM, (form) => show(form, []));

  const follow = (form) => {
    const outlook = form.querySelector("#outlook"), address = new URL(outlook.dataset.outlook, location);
    for (const name of ["to", "from"]) address.searchParams.set(name, form.elements[name]?.value ?? "");
    tasuki.load(outlook, address.href, { select: "#outlook > *" });
  };
  tasuki.on("change", `${FORM} :is([name=to], [name=from])`, ({ form }) => follow(form));
  tasuki.on("tasuki:discarded", FORM, follow);
  addEventListener("load", () => document.querySelectorAll(`${FORM}:has(.restored)`).forEach(follow));
}
