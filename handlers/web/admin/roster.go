package admin

import (
	"strings"

	"tasuki/db"
	"tasuki/db/handover"
	"tasuki/db/imports"
	"tasuki/handlers/respond"
	"tasuki/handlers/roster"
	"tasuki/handlers/sheet"
	"tasuki/handlers/web/sheets"
	"tasuki/views/adminpage"
	"tasuki/views/link"
	"tasuki/views/sheetpage"
)

// Roster imports and exports people and departments.
type Roster struct {
	Handover *handover.Store
	Uploads  *sheets.Uploads
}

func rosterPage(kind sheet.Kind) string { return "/admin/" + string(kind) }

// UploadRoster makes the handler that keeps a sheet of people or of departments, and leads to its preview.
func (h *Roster) UploadRoster(kind sheet.Kind) respond.Handler {
	return func(x *respond.Exchange) error { return h.Uploads.Receive(x, "/admin/import/"+string(kind)) }
}

func (h *Roster) run(x *respond.Exchange, job roster.Job, up sheets.Upload) (roster.Result, error) {
	job.Sheet, job.Mapping = up.Sheet, up.Mapping
	return roster.Import(x.Context(), h.Handover, x.Directory, x.By, job)
}

// typedCodes are those for a roster's new departments, by name.
func typedCodes(x *respond.Exchange) map[string]string {
	codes := map[string]string{}
	for field := range x.R.PostForm {
		if name, isCode := strings.CutPrefix(field, adminpage.CodePrefix); isCode {
			codes[name] = x.Field(field)
		}
	}
	return codes
}

// PreviewRoster makes the handler that shows such a sheet as it would be imported.
func (h *Roster) PreviewRoster(kind sheet.Kind) respond.Handler {
	return func(x *respond.Exchange) error {
		up, err := h.Uploads.Open(x, kind)
		if err != nil {
			return err
		}
		result, problem := h.run(x, roster.Job{Kind: kind, Consent: handover.Withheld}, up)
		rows := make([]sheetpage.PreviewRow, len(result.Rows))
		for i, row := range result.Rows {
			rows[i] = sheetpage.PreviewRow{Line: row.Line, Warnings: row.Remarks, Verdict: verdictOn(row)}
		}
		if kind == sheet.People {
			absent := result.Absent(x.Directory)
			up.Choices = adminpage.RosterChoices(x.View, result.NewDepartments, absent, result.Consequences)
		}
		cells := func(i int) []string { return result.Rows[i].Cells }
		return up.Preview(x, rosterPage(kind), rows, problem, roster.Shown[kind], cells)
	}
}

func verdictOn(row roster.Row) imports.Verdict {
	switch {
	case row.Same():
		return imports.Same
	case row.Exists:
		return imports.Changed
	}
	return imports.New
}

// ImportRoster makes the handler that imports such a sheet. Its preview has named the new readers, but
// could not say what follows from the leavers who were then ticked. That is asked about first.
func (h *Roster) ImportRoster(kind sheet.Kind) respond.Handler {
	return func(x *respond.Exchange) error {
		up, err := sheets.ToImport(h.Uploads.Open(x, kind))
		if err != nil {
			return err
		}
		job := roster.Job{Kind: kind, Codes: typedCodes(x), Consent: forThoseShown(x)}
		for _, id := range x.R.PostForm[adminpage.LeaverField] {
			job.Leavers = append(job.Leavers, link.Read[db.PersonID](id))
			job.Consent = confirmation(x)
		}
		result, err := h.run(x, job, up)
		if err != nil {
			return err
		}
		if !result.Kept {
			return x.Instead(adminpage.RosterPreview(x.View, job.Leavers, result.Consequences, x.Sent()))
		}
		h.Uploads.Remove(x, x.R.PathValue("upload"))
		if kind == sheet.Departments {
			return x.Done(rosterPage(kind), "roster.departments_applied", db.Decimal(result.Applied()))
		}
		return x.Done(rosterPage(kind), "roster.applied", db.Decimal(result.Applied()), db.Decimal(len(job.Leavers)))
	}
}

// ExportRoster makes the handler that writes the people or the departments as a sheet.
func (h *Roster) ExportRoster(kind sheet.Kind) respond.Handler {
	return func(x *respond.Exchange) error {
		format, err := sheets.StartExport(x, string(kind))
		if err != nil {
			return err
		}
		return respond.Abort(roster.Export(x.W, format, x.Label, kind, x.Directory))
	}
}
