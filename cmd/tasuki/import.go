package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/imports"
	"tasuki/db/org"
	"tasuki/db/stores"
	"tasuki/db/workday"
	"tasuki/handlers/sheet"
)

// deskFlags say for which department, and with whose rights, a command works.
type deskFlags struct {
	Dept string `required:"" placeholder:"CODE" help:"The department."`
	As   string `required:"" placeholder:"LOGIN" help:"A member of it, whose rights are used."`
}

type desk struct {
	*stores.Stores
	dir        *org.Directory
	person     *org.Person
	department db.DepartmentID
}

func (f deskFlags) open(sh *shell) (d desk, err error) {
	if d.Stores, d.dir, err = sh.office(); err != nil {
		return d, err
	}
	department, err := d.dir.DepartmentByCode(f.Dept)
	if err != nil {
		return d, err
	}
	if d.person, err = d.dir.PersonByLogin(f.As); err != nil {
		return d, err
	}
	d.department = department.ID
	if !d.person.Actor.WorksIn(d.department) {
		return d, db.Invalid("error.not_member", f.As, department.Code)
	}
	return d, nil
}

// form finds one of the department's forms by its title or its ID. An empty name gives none.
func (d desk) form(sh *shell, name string) (db.FormID, error) {
	if name == "" {
		return 0, nil
	}
	all, err := d.Forms.All(sh, d.department)
	if err != nil {
		return 0, err
	}
	var listed []string
	var named []db.FormID
	for _, form := range all {
		listed = append(listed, db.Decimal(form.ID)+" "+form.Title)
		if form.Title == name || db.Decimal(form.ID) == name {
			named = append(named, form.ID)
		}
	}
	if len(named) != 1 {
		return 0, db.Invalid("cli.which_form", name, strings.Join(listed, ", "))
	}
	return named[0], nil
}

type importCommand struct {
	sheetFlags
	deskFlags
	Form    string `xor:"form" placeholder:"TITLE" help:"The form whose questions its columns answer. Its ID will do too."`
	NewForm string `xor:"form" placeholder:"TITLE" help:"Make a form with this title from its columns."`
	Open    bool   `help:"With a form, take rows that give no status for to do, and not for done."`
	JSON    bool   `help:"Print each row as a line of JSON."`
}

func (c *importCommand) Run(sh *shell) error {
	d, err := c.open(sh)
	if err != nil {
		return err
	}
	table, mapping, err := c.readWithForm(sh, d)
	if err != nil {
		return err
	}
	rows, err := table.Tasks(sh, mapping, d.dir, d.department, d.dir.Today(d.Now()))
	if errors.Is(err, sheet.ErrNoTitle) {
		return db.Invalid("cli.name_columns", table.Headings[0])
	}
	if err != nil {
		return err
	}
	plan, err := d.Imports.Plan(sh, d.person.Actor, d.department, sheet.Entries(rows))
	if err != nil {
		return err
	}
	job, err := c.apply(sh, d, plan)
	if err != nil {
		return err
	}
	sh.mention(table, mapping)
	for i, outcome := range plan.Rows {
		if outcome.Verdict == imports.Spared {
			sh.aside(rows[i].Line, sh.T("import.spared"))
		}
	}
	rows = slices.DeleteFunc(rows, func(row sheet.TaskRow) bool { return row.LeftOut })
	if c.JSON {
		return printRows(sh, d.dir, rows)
	}
	for _, row := range rows {
		sh.warn(row.Line, row.Warnings)
	}
	if readers := plan.Readers(); len(readers) > 0 {
		fmt.Println(sh.T("import.readers", strings.Join(d.dir.NamesOf(readers), sh.T("format.comma"))))
	}
	if job.Updated > 0 && c.DryRun {
		fmt.Println(sh.T("cli.would_update", db.Decimal(job.Updated)))
	} else if job.Updated > 0 {
		fmt.Println(sh.T("cli.updated", db.Decimal(job.Updated)))
	}
	fmt.Println(c.summary(sh, job.Added, len(rows)))
	return nil
}

func (c *importCommand) readWithForm(sh *shell, d desk) (*sheet.Sheet, sheet.Mapping, error) {
	table, err := c.read(sh, sheet.Tasks)
	if err != nil {
		return nil, nil, err
	}
	id, err := d.form(sh, c.Form)
	if err != nil {
		return nil, nil, err
	}
	if id != 0 {
		form, err := d.Imports.Form(sh, id)
		if err != nil {
			return nil, nil, err
		}
		table.UseForm(d.dir, &form)
	}
	if c.NewForm != "" {
		table.ProposeForm(d.dir, d.department, c.NewForm)
	}
	mapping, err := table.Assign(sheet.Tasks, c.Column)
	table.Finished = !c.Open && table.SeemsFinished(mapping)
	return table, mapping, err
}

func (c *importCommand) apply(sh *shell, d desk, plan imports.Plan) (imports.Import, error) {
	added, updated := len(plan.With(imports.New)), len(plan.With(imports.Changed))
	if c.DryRun {
		return imports.Import{Added: added, Updated: updated}, nil
	}
	bar := progress(added + updated)
	defer bar.Clear()
	job := imports.Import{Department: d.department, Name: filepath.Base(c.File)}
	return d.Imports.Apply(sh, d.person.Actor, job, plan, func(written int) { _ = bar.Set(written) })
}

func printRows(sh *shell, dir *org.Directory, rows []sheet.TaskRow) error {
	type line struct {
		Title    string    `json:"title"`
		Status   db.Status `json:"status"`
		WantedBy *string   `json:"wanted_by"`
		Due      *string   `json:"due"`
		Warnings []string  `json:"warnings"`
		// Answers are by their questions' labels, which a new form has before it has been seen.
		Answers map[string]string `json:"answers,omitempty"`
	}
	date := func(d workday.Date) *string {
		if d == 0 {
			return nil
		}
		return new(d.String())
	}
	return printJSON(rows, func(row sheet.TaskRow) line {
		warnings := []string{}
		for _, warning := range row.Warnings {
			warnings = append(warnings, sh.Say(warning))
		}
		answers := map[string]string{}
		for key, answer := range row.Answers {
			q := row.Form.Questions.Find(key)
			if q.Kind == db.KindPerson {
				answer = dir.Person(db.ReadID[db.PersonID](answer)).Login
			}
			answers[q.Label] = answer
		}
		return line{row.Title, row.Status, date(row.WantedBy), date(row.Due), warnings, answers}
	})
}

// printJSON prints a line of JSON for each row.
func printJSON[Row, Line any](rows []Row, line func(Row) Line) error {
	out := bufio.NewWriter(os.Stdout)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for _, row := range rows {
		if err := encoder.Encode(line(row)); err != nil {
			return err
		}
	}
	return out.Flush()
}
