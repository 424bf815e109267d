// Package roster carries people and departments between sheets and the office, for pages and commands alike.
package roster

import (
	"context"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/handover"
	"tasuki/db/org"
	"tasuki/handlers/sheet"
)

// Job is a sheet of people or of departments to import.
type Job struct {
	Kind    sheet.Kind
	Sheet   *sheet.Sheet
	Mapping sheet.Mapping
	// Leavers are shut out along with it.
	Leavers []db.PersonID
	// Unseen is true where nobody looks over a preview. Then nothing is guessed: an unknown department may be a slip
	// of the pen and is refused, and a job title makes nobody a lead.
	Unseen bool
	// Codes are for the departments that it adds, by name. Any other gets a free one.
	Codes   map[string]string
	Consent handover.Consent
}

// Row is what became of one row of the sheet.
type Row struct {
	Line  int
	Cells []string // the values of the Shown fields
	org.Outcome
	// Remarks are its differences from the office, what could not be read, and why it is refused.
	Remarks []db.Message
}

// Same reports whether the row is here already as it stands.
func (r Row) Same() bool { return r.Exists && !r.Changed && r.Refusal == nil }

// Result is what an import did, or would do.
type Result struct {
	Rows []Row
	// NewDepartments are those that a sheet of people names, and that the office lacked.
	NewDepartments []org.Department
	handover.Consequences
}

// Applied counts the rows that are new or changed.
func (r Result) Applied() int { return len(slices.DeleteFunc(slices.Clone(r.Rows), Row.Same)) }

// Absent lists the active people whom a roster does not have.
func (r Result) Absent(dir *org.Directory) []*org.Person {
	listed := map[db.PersonID]bool{}
	for _, row := range r.Rows {
		listed[row.Person] = true
	}
	return slices.DeleteFunc(slices.Clone(dir.ActivePeople()), func(p *org.Person) bool { return listed[p.ID] })
}

func (r *Result) note(outcomes []org.Outcome) {
	for i, outcome := range outcomes {
		r.Rows[i].Outcome = outcome
		if outcome.Refusal != nil {
			r.Rows[i].Remarks = append(r.Rows[i].Remarks, outcome.Refusal.Message)
		}
	}
}

// Shown are the fields by which a reader recognises a row.
var Shown = map[sheet.Kind][]sheet.Field{
	sheet.People:      {sheet.FieldName, sheet.FieldLogin, sheet.FieldEmail, sheet.FieldDepartment},
	sheet.Departments: {sheet.FieldCode, sheet.FieldDepartmentName},
}

// Import applies all the rows of a sheet, or none. It gives the rows even where some are refused.
func Import(ctx context.Context, office *handover.Store, dir *org.Directory, by access.Actor, job Job) (Result, error) {
	if job.Kind == sheet.People {
		return importPeople(ctx, office, dir, by, job)
	}
	return importDepartments(ctx, office, by, job)
}

func importDepartments(ctx context.Context, office *handover.Store, by access.Actor, job Job) (r Result, err error) {
	read, err := job.Sheet.Departments(job.Mapping)
	if err != nil {
		return r, err
	}
	departments := make([]org.Department, len(read))
	for i, d := range read {
		r.Rows = append(r.Rows, Row{Line: d.Line, Cells: []string{d.Code, d.Name}, Remarks: d.Warnings})
		departments[i] = org.Department{Code: d.Code, Name: d.Name}
	}
	outcomes, consequences, err := office.ImportDepartments(ctx, by, departments, job.Consent)
	r.Consequences = consequences
	r.note(outcomes)
	return r, err
}
