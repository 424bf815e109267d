// A form's chosen files add up however they come. What stands beside a request's form follows its departments.
{
  const FORM = "form:has([data-chosen])", REQUEST = "form:has(#outlook)";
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
    if (form.matches(REQUEST)) unfold(form);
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

  // A title that was begun in a quick line moves to the full form.
  tasuki.on("click", "form [data-carry]", (link) => {
    const form = link.closest("form"), address = new URL(link.href);
    address.searchParams.set(link.dataset.carry, form.elements.title.value);
    link.href = address;
    form.reset();
    tasuki.tell(form, "input"); // or it would be restored there too
  });

  // What has been put into the folded fields is not sent unseen.
  const unfold = (form) => {
    const folded = form.querySelector(".folded"), edited = tasuki.fields.of(form).filter(tasuki.fields.isChanged);
    if (folded?.querySelector("li") || edited.some((field) => folded?.contains(field))) folded.open = true;
  };

  const follow = async (form) => {
    const outlook = form.querySelector("#outlook"), address = new URL(outlook.dataset.outlook, location);
    const approver = form.elements.approver?.value;
    for (const name of ["to", "from", "for"]) address.searchParams.set(name, form.elements[name]?.value ?? "");
    await tasuki.load(outlook, address.href, { select: "#outlook > *" });
    if (approver && form.elements.approver) tasuki.fields.set(form.elements.approver, approver);
  };
  tasuki.on("change", `${REQUEST} :is([name=to], [name=from], [name=for])`, ({ form }) => follow(form));
  tasuki.on("tasuki:discarded", REQUEST, follow);
  addEventListener("load", () => document.querySelectorAll(`${REQUEST}:has(.restored)`).forEach((form) => {
    unfold(form);
    follow(form);
  }));
}
