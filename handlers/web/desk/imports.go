package desk

import (
	"errors"
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/db/imports"
	"tasuki/db/ledger"
	"tasuki/db/lists"
	"tasuki/db/org"
	"tasuki/db/tasks"
	"tasuki/handlers/respond"
	"tasuki/handlers/sheet"
	"tasuki/handlers/web/sheets"
	"tasuki/views/deskpage"
	"tasuki/views/link"
	"tasuki/views/sheetpage"
)

// Sheets imports and exports a department's tasks.
type Sheets struct {
	Imports *imports.Store
	Forms   *forms.Store
	Lists   *lists.Store
	Uploads *sheets.Uploads
}

func importOf(department *org.Department) string { return link.Board(department) + "/import" }

// ImportForm takes a department's old sheet.
func (h *Sheets) ImportForm(x *respond.Exchange) error {
	department, err := ownDepartment(x)
	if err != nil {
		return err
	}
	imports, err := h.Imports.Latest(x.Context(), x.By, department.ID)
	if err != nil {
		return err
	}
	return x.Page(deskpage.Import(x.View, department.ID, imports))
}

// UploadTasks keeps a sheet of tasks, and leads to its preview.
func (h *Sheets) UploadTasks(x *respond.Exchange) error {
	department, err := ownDepartment(x)
	if err != nil {
		return err
	}
	return h.Uploads.Receive(x, importOf(department))
}

func (h *Sheets) open(x *respond.Exchange, department db.DepartmentID) (sheets.Upload, error) {
	all, err := h.Forms.All(x.Context(), department)
	if err != nil {
		return sheets.Upload{}, err
	}
	return h.Uploads.OpenTasks(x, sheets.Forms{Department: department, All: all, Read: h.Imports.Form})
}

// PreviewTasks shows a sheet as it would be imported.
func (h *Sheets) PreviewTasks(x *respond.Exchange) error {
	department, err := ownDepartment(x)
	if err != nil {
		return err
	}
	up, err := h.open(x, department.ID)
	if err != nil {
		return err
	}
	read, problem := up.Tasks(x.Context(), up.Mapping, x.Directory, department.ID, x.Today)
	plan, err := h.Imports.Plan(x.Context(), x.By, department.ID, sheet.Entries(read))
	if err != nil {
		return err
	}
	rows := make([]sheetpage.PreviewRow, len(read))
	for i, outcome := range plan.Rows {
		rows[i] = sheetpage.PreviewRow{
			Line: read[i].Line, Warnings: read[i].Warnings, Verdict: outcome.Verdict, Readers: outcome.Readers,
		}
		rows[i].Differences = differences(x, &outcome)
	}
	up.Readers = plan.Readers()
	fields := previewed(up)
	return up.Preview(x, importOf(department), rows, problem, fields, func(i int) (cells []string) {
		for _, field := range fields {
			cells = append(cells, previewCell(x, &read[i].Entry, field))
		}
		return cells
	})
}

func differences(x *respond.Exchange, outcome *imports.Outcome) (labels []string) {
	for _, field := range sheet.FieldsOf(outcome.Differences) {
		labels = append(labels, x.T(field.Label()))
	}
	if outcome.Differences.Has(ledger.Form) {
		labels = append(labels, x.T("import.form"))
	}
	return append(labels, outcome.Answers...)
}

// previewed are the columns of a preview. Answers take the room of the fields that the sheet lacks.
func previewed(up sheets.Upload) []sheet.Field {
	fields := []sheet.Field{sheet.FieldTitle, sheet.FieldStatus}
	for _, field := range up.Mapping {
		if up.Question(field) != nil {
			fields = append(fields, field)
		}
	}
	for _, field := range []sheet.Field{
		sheet.FieldRequester, sheet.FieldAssignee,
		sheet.FieldAskedOn, sheet.FieldWantedBy, sheet.FieldDue, sheet.FieldCompletedOn,
	} {
		if up.Form == nil || slices.Contains(up.Mapping, field) {
			fields = append(fields, field)
		}
	}
	return fields
}

func previewCell(x *respond.Exchange, e *ledger.Entry, field sheet.Field) string {
	switch field {
	case sheet.FieldTitle:
		if e.Confidential {
			return "[" + x.T("field.confidential") + "] " + e.Title
		}
		return e.Title
	case sheet.FieldStatus:
		return x.Status(e.Status)
	case sheet.FieldRequester:
		return strings.TrimSpace(x.DepartmentName(e.From) + " " + x.OrUnknown(x.Name(e.Requester)))
	case sheet.FieldAssignee:
		return x.Name(e.Assignee)
	case sheet.FieldAskedOn:
		return x.Date(e.AskedOn)
	case sheet.FieldWantedBy:
		return x.Date(e.WantedBy)
	case sheet.FieldDue:
		return x.Date(e.Due)
	case sheet.FieldCompletedOn:
		return x.Date(e.CompletedOn)
	}
	key, _ := forms.KeyOf(db.Field(field))
	if e.Answers[key] == "" {
		return ""
	}
	q := e.Form.Questions.Find(key)
	return x.Spell(&tasks.Field{Kind: q.Kind, Question: q}, e.Answers[key])
}

// ImportTasks imports a sheet that has been previewed.
func (h *Sheets) ImportTasks(x *respond.Exchange) error {
	department, err := ownDepartment(x)
	if err != nil {
		return err
	}
	up, err := sheets.ToImport(h.open(x, department.ID))
	if err != nil {
		return err
	}
	rows, err := up.Tasks(x.Context(), up.Mapping, x.Directory, department.ID, x.Today)
	if err != nil {
		return err
	}
	origin := imports.Import{Department: department.ID, Name: up.FileName}
	job, err := h.Imports.Import(x.Context(), x.By, origin, sheet.Entries(rows), func(int) {})
	if err != nil {
		return err
	}
	h.Uploads.Remove(x, x.R.PathValue("upload"))
	x.Toast.Text = x.N("import.done", job.Added)
	if job.Updated > 0 {
		x.Toast.Text = x.T("import.done_and_updated", db.Decimal(job.Added), db.Decimal(job.Updated))
	}
	if job.ID != 0 {
		x.Toast.Undo = importOf(department) + "s/" + db.Decimal(job.ID) + "/undo"
	}
	switch {
	case job.MadeForm != 0:
		x.Toast.Text = x.T("import.done_with_form", db.Decimal(job.Added+job.Updated))
		return x.Redirect(link.Form(job.MadeForm) + "/edit")
	case up.Form != nil && up.Form.ID != 0:
		return x.Redirect(link.Board(department) + "/table?form=" + db.Decimal(up.Form.ID))
	}
	return x.Redirect(link.Board(department))
}

// UndoImport takes an import back.
func (h *Sheets) UndoImport(x *respond.Exchange) error {
	department, err := ownDepartment(x)
	if err != nil {
		return err
	}
	job, err := h.Imports.Undoable(x.Context(), x.By, respond.ID[db.ImportID](x, "id"))
	switch {
	case errors.Is(err, imports.ErrUndone):
		return x.Done(importOf(department), "import.undone_already")
	case err != nil:
	case job.MadeForm != 0:
		err = x.Confirm("import.confirm_undo_form", job.Name, db.Decimal(job.Added), db.Decimal(job.Updated))
	case job.Updated == 0:
		err = x.Confirm("import.confirm_undo", job.Name, db.Decimal(job.Added))
	default:
		err = x.Confirm("import.confirm_undo_updates", job.Name, db.Decimal(job.Added), db.Decimal(job.Updated))
	}
	if err != nil {
		return err
	}
	spared, err := h.Imports.Undo(x.Context(), x.By, job.ID)
	if err != nil && !errors.Is(err, imports.ErrUndone) { // a second click can overtake the first
		return err
	}
	return x.Done(link.Board(department), "import.undone", db.Decimal(spared))
}

// ExportTasks writes the tasks that pass the table's filter as a sheet.
func (h *Sheets) ExportTasks(x *respond.Exchange) error {
	f, err := tableFilter(x)
	if err != nil {
		return err
	}
	export, err := h.Lists.Export(x.Context(), x.Directory, x.By, f)
	if err != nil {
		return err
	}
	name := x.DepartmentName(f.Department)
	if export.Form != nil {
		name = x.T("ledger.of", db.Clip(export.Form.Title, db.MaxName))
	}
	format, err := sheets.StartExport(x, name)
	if err != nil {
		return err
	}
	return respond.Abort(sheet.WriteTasks(x.W, format, x.Label, x.Directory, export))
}
