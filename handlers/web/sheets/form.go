package sheets

import (
	"context"
	"slices"

	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/handlers/respond"
	"tasuki/handlers/sheet"
	"tasuki/views/i18n"
	"tasuki/views/sheetpage"
	"tasuki/views/ui"
)

// Forms are what a sheet of tasks can be imported into: one of a department's forms, or a new one.
type Forms struct {
	Department db.DepartmentID
	All        []forms.Form
	// Read gives one of them as an import needs it.
	Read func(context.Context, db.FormID) (forms.Form, error)
}

// columnKinds are the kinds of question that a column can become.
var columnKinds = slices.DeleteFunc(slices.Clone(db.QuestionKinds), func(k db.Kind) bool { return k == db.KindFile })

// OpenTasks is Open for a sheet of tasks, with the form that the request asks for or else the one that suits it.
func (u *Uploads) OpenTasks(x *respond.Exchange, offered Forms) (Upload, error) {
	up, err := u.read(x, sheet.Tasks)
	if err != nil {
		return up, err
	}
	up.forms = &offered
	if err := up.chooseForm(x); err != nil {
		return up, err
	}
	if up.Mapping, err = up.typedMapping(x); err != nil {
		return up, err
	}
	read := x.Read()
	up.Finished = up.SeemsFinished(up.Mapping)
	if up.corrected(x) && x.R.Form.Has(sheetpage.FinishedField) {
		up.Finished = read.Switch(sheetpage.FinishedField)
	}
	if up.formChoice == sheetpage.NewForm && up.corrected(x) {
		up.reshape(x, read)
	}
	return up, read.Err
}

func (up *Upload) chooseForm(x *respond.Exchange) error {
	up.formChoice = x.Field(sheetpage.FormField)
	if !x.R.Form.Has(sheetpage.FormField) {
		up.formChoice = db.DecimalOrEmpty(up.Answers(up.forms.All))
		if up.formChoice == "" && up.NeedsForm() && x.By.Leads(up.forms.Department) {
			up.formChoice = sheetpage.NewForm
		}
	}
	switch up.formChoice {
	case "":
		return nil
	case sheetpage.NewForm:
		title := up.FormTitle(up.FileName)
		if title == x.T("import.pasted") {
			title = x.T("import.form_untitled")
		}
		if x.R.Form.Has(sheetpage.FormTitleField) {
			title = x.Field(sheetpage.FormTitleField)
		}
		up.ProposeForm(x.Directory, up.forms.Department, title)
		return forms.CheckKeeper(x.By, up.forms.Department)
	}
	form, err := up.forms.Read(x.Context(), db.ReadID[db.FormID](up.formChoice))
	up.UseForm(x.Directory, &form)
	return err
}

// reshape gives a new form's questions the kinds, the units and the sides that the reader has chosen.
func (up *Upload) reshape(x *respond.Exchange, read *respond.Reader) {
	for column := range up.Form.Questions {
		q := &up.Form.Questions[column]
		if x.R.Form.Has(sheetpage.KindField(column)) {
			q.Kind = respond.Choice(read, sheetpage.KindField(column), columnKinds)
			q.Receiver = read.Switch(sheetpage.ReceiverField(column))
		}
		if x.R.Form.Has(sheetpage.UnitField(column)) {
			q.Unit = x.Field(sheetpage.UnitField(column))
		}
	}
}

func (up Upload) describeForms(x *respond.Exchange, p *sheetpage.Preview) {
	if up.forms == nil {
		return
	}
	choice := &sheetpage.FormChoice{
		Chosen: up.formChoice, Options: []ui.Option{{Label: x.T("import.no_form")}},
		MayBeFinished: up.MayBeFinished(up.Mapping), Finished: up.Finished,
	}
	if x.By.Leads(up.forms.Department) {
		choice.Options = append(choice.Options, ui.Option{Value: sheetpage.NewForm, Label: x.T("import.new_form")})
	}
	for _, form := range up.forms.All {
		option := ui.Option{Value: db.Decimal(form.ID), Label: form.Title}
		if form.Removed {
			option.Label = x.T("ledger.retired", form.Title)
		}
		choice.Options = append(choice.Options, option)
	}
	if len(choice.Options) > 1 {
		p.Form = choice
	}
	if up.formChoice != sheetpage.NewForm {
		return
	}
	choice.Title = up.Form.Title
	for _, kind := range columnKinds {
		choice.Kinds = append(choice.Kinds, ui.Option{Value: string(kind), Label: i18n.Name(x.Printer, "kind", kind)})
	}
	for i := range p.Columns {
		column, q := &p.Columns[i], up.Form.Questions[i]
		own := ui.Option{Value: string(sheet.AnswerField(q.Key)), Label: x.T("import.as_question")}
		column.Fields = append([]ui.Option{own}, column.Fields...)
		if q.HasChoices() {
			q.Choices = up.ChoicesIn(i, q.Kind)
		}
		if column.Field == own.Value {
			column.Question = &q
		}
	}
}
