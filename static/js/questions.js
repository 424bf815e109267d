// A question that depends on a choice is there only while that choice is made. What was typed in it is kept, unsent.
{
  const follow = () => {
    for (const question of document.querySelectorAll("form [data-when]")) {
      const { when, is } = question.dataset, { form } = question;
      if (!form.elements[when]) continue; // the choice is not this form's to make
      question.hidden = question.disabled = !new FormData(form).getAll(when).includes(is);
    }
  };
  for (const type of ["input", "tasuki:discarded", "htmx:after:swap", "DOMContentLoaded"]) {
    document.addEventListener(type, () => setTimeout(follow));
  }
}
