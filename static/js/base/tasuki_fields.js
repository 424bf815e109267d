// A field's value now, and as the server sent it. A box's value is whether it is ticked.
{
  const isBox = (field) => field.type === "checkbox" || field.type === "radio";
  const offers = (field, value) => !field.options || [...field.options].some((option) => option.value === value);

  // The words of a label or a legend, without its mark and its hint.
  const wordsOf = (caption) => [...(caption?.querySelector(":scope > span") ?? caption)?.childNodes ?? []]
    .filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.data).join("").trim();

  tasuki.fields = {
    offers,

    // Those that a person fills in, but for files.
    of: (form) => [...form.elements].filter((field) =>
      field.name && !/^(submit|button|file|hidden)$/.test(field.type)),
    name: (field) => (isBox(field) ? `${field.name}=${field.value}` : field.name),
    value: (field) => (isBox(field) ? field.checked : field.value),
    isChanged: (field) => tasuki.fields.value(field) !== tasuki.fields.served(field),

    // A field as a person reads it. A box without words, such as a row's tick, has no text.
    spelt(field) {
      const label = wordsOf(field.labels[0]);
      if (field.options) return { label: label || field.ariaLabel, text: field.selectedOptions[0]?.text };
      if (!isBox(field)) return { label: label || field.ariaLabel, text: field.value };
      const question = wordsOf(field.closest("fieldset")?.querySelector("legend"));
      return { label: question, text: field.checked && field.value ? label : "" };
    },

    served(field) {
      if (isBox(field)) return field.defaultChecked;
      if (!field.options) return field.defaultValue;
      return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value ?? "";
    },

    set(field, value) {
      if (isBox(field)) field.checked = value;
      else if (offers(field, value)) field.value = value;
    },

    setServed(field, value) {
      if (isBox(field)) field.defaultChecked = value;
      else if (field.options) for (const option of field.options) option.defaultSelected = option.value === value;
      else field.defaultValue = value;
    },
  };

  tasuki.isEdited = (form) => tasuki.fields.of(form).some(tasuki.fields.isChanged);
}
