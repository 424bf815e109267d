package desk

import (
	"errors"
	"net/url"
	"slices"

	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/handlers/respond"
	"tasuki/views/deskpage"
	"tasuki/views/formpage"
	"tasuki/views/link"
	"tasuki/views/sketch"
	"tasuki/views/ui"
)

// Builder answers for a department's list of forms, and for the page on which its leads build one.
type Builder struct {
	Forms *forms.Store
}

// List shows a department's forms to its members.
func (h *Builder) List(x *respond.Exchange) error {
	department, err := ownDepartment(x)
	if err != nil {
		return err
	}
	all, err := h.Forms.All(x.Context(), department.ID)
	if err != nil {
		return err
	}
	return x.Page(deskpage.Forms(x.View, department, all))
}

// kept is the form that the path names, or else a blank one of the department that it names. Only a lead gets it.
func (h *Builder) kept(x *respond.Exchange) (form forms.Form, err error) {
	if x.R.PathValue("code") == "" {
		form, err = h.Forms.Form(x.Context(), respond.ID[db.FormID](x, "id"))
	} else if department, unknown := ownDepartment(x); unknown == nil {
		form.Department = department.ID
	}
	switch {
	case err != nil:
		return form, err
	case !x.By.WorksIn(form.Department):
		return form, db.ErrNotFound
	}
	return form, forms.CheckKeeper(x.By, form.Department)
}

// Edit shows the builder with a form as it is stored.
func (h *Builder) Edit(x *respond.Exchange) error {
	stored, err := h.kept(x)
	if err != nil {
		return err
	}
	return h.draw(x, &stored, sketch.Of(x.Directory, &stored), nil)
}

// New shows the builder with a blank form, a ready-made one, or a copy of any that there is.
func (h *Builder) New(x *respond.Exchange) error {
	blank, err := h.kept(x)
	if err != nil {
		return err
	}
	start := blank
	if ready := forms.Ready(x.Field("ready")); slices.Contains(forms.ReadyForms, ready) {
		start = ready.Form(x.Directory, blank.Department, x.Language)
	}
	if original := link.Read[db.FormID](x.Field("copy")); original != 0 {
		if start, err = h.Forms.Form(x.Context(), original); err != nil {
			return err
		}
		start.Title, start.Version = x.T("builder.copy_of", start.Title), 0
	}
	return h.draw(x, &blank, sketch.Of(x.Directory, &start), nil)
}

// Save publishes the builder's form, or else draws it again as was wished.
func (h *Builder) Save(x *respond.Exchange) error {
	stored, err := h.kept(x)
	if err != nil {
		return err
	}
	s, err := sketch.Read(x.R.PostForm)
	if err != nil {
		return err
	}
	if x.Field(sketch.WishField) != "" {
		return h.draw(x, &stored, s, nil)
	}
	form, err := s.Form(x.Directory, stored.Department)
	if err != nil {
		return err
	}
	form.ID = stored.ID
	if _, err := h.Forms.Save(x.Context(), x.By, form); err != nil {
		return err
	}
	list := link.Forms(x.Department(stored.Department))
	if stored.ID == 0 {
		return x.Done(list, "builder.published", form.Title)
	}
	return x.Saved(list)
}

// Refused shows the builder as it was sent, together with whatever a colleague has saved meanwhile.
func (h *Builder) Refused(x *respond.Exchange) error {
	stored, err := h.kept(x)
	if err != nil {
		return err
	}
	s, err := sketch.Read(x.R.PostForm)
	if err != nil {
		return err
	}
	if link.Read[int](s["version"]) == stored.Version {
		return h.draw(x, &stored, s, nil)
	}
	return h.draw(x, &stored, s, s.Merge(sketch.Of(x.Directory, &stored)))
}

func (h *Builder) draw(x *respond.Exchange, stored *forms.Form, s sketch.Sketch, theirs []sketch.Change) error {
	answered, err := h.Forms.AnsweredQuestions(x.Context(), stored)
	if err != nil {
		return err
	}
	form, unread := s.Form(x.Directory, stored.Department)
	form.ID = stored.ID
	if x.Refused.Action == "" {
		x.Toast.At = x.Problem(mistakes(x, form, unread)).At
	}
	b := formpage.Building{Action: builderAction(x, stored), Sketch: s, Form: &form, Answered: answered, Theirs: theirs}
	preview := ui.Update(formpage.PreviewID, formpage.Preview(x.View, b))
	switch wish := x.Field(sketch.WishField); {
	case !x.Fragment || wish == "":
		return x.Page(formpage.Builder(x.View, b))
	case wish == sketch.Preview:
		return x.Update(preview)
	default:
		return x.Update(ui.Update(formpage.FieldsID, formpage.Fields(x.View, b)), preview)
	}
}

// mistakes are what saving would refuse, less the fields that have simply not been filled in yet.
func mistakes(x *respond.Exchange, form forms.Form, unread error) error {
	found := []error{unread}
	for _, refusal := range db.Refusals(form.Tidy(x.Directory)) {
		if refusal.Key != "error.required" {
			found = append(found, refusal)
		}
	}
	return errors.Join(found...)
}

// builderAction names what a new form began as, so that each beginning has unsent work of its own.
func builderAction(x *respond.Exchange, stored *forms.Form) string {
	if stored.ID != 0 {
		return link.Form(stored.ID)
	}
	list := &url.URL{Path: link.Forms(x.Department(stored.Department))}
	return link.With(list, "ready", x.Field("ready"), "copy", x.Field("copy"))
}

// SetRetired makes the handler that stops offering a form, or the one that offers it again. Each undoes the other.
func (h *Builder) SetRetired(retired bool) respond.Handler {
	return func(x *respond.Exchange) error {
		form, err := h.kept(x)
		if err != nil {
			return err
		}
		if err := h.Forms.SetRetired(x.Context(), x.By, form.Department, form.ID, retired); err != nil {
			return err
		}
		x.Toast.Undo = link.Form(form.ID) + ui.Choose(retired, "/restore", "/retire")
		told := ui.Choose[db.MessageKey](retired, "forms.was_retired", "forms.was_restored")
		return x.Done(link.Forms(x.Department(form.Department)), told, form.Title)
	}
}
