// Package forms keeps what a department publishes for one kind of request. It knows nothing of tasks.
package forms

import (
	"errors"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/org"
	"tasuki/db/workday"
)

// MaxPatterns is the most forms, and the most recurring tasks, that a department can have.
const MaxPatterns = 100

const maxLeadDays = 250

// Pattern is what a form and a recurring task both give to the tasks made from them.
type Pattern struct {
	Version      int
	Department   db.DepartmentID `db:"department_id"`
	Title        string
	Body         string
	Assignee     db.PersonID `db:"assignee_id"`
	LeadDays     int         `db:"lead_days"` // in business days
	Confidential bool
	// Removed is no longer offered or repeated. It is kept so that removing can be undone, and so that
	// whoever is filling a form in can still send it.
	Removed bool
}

// UsualDate is the date by which the department usually manages a task asked for on a day.
// A form without a lead time has none.
func (p *Pattern) UsualDate(dir *org.Directory, askedOn workday.Date) workday.Date {
	if p.LeadDays == 0 {
		return 0
	}
	return dir.Calendar.AddBusinessDays(askedOn, p.LeadDays)
}

// CheckKeeper leaves patterns to the leads, because a default assignee sees even a confidential request.
func CheckKeeper(by access.Actor, department db.DepartmentID) error {
	if !by.Leads(department) {
		return db.ErrForbidden
	}
	return nil
}

func (p *Pattern) tidy(dir *org.Directory) error {
	if p.Assignee != 0 && !dir.Person(p.Assignee).Actor.WorksIn(p.Department) {
		return db.Invalid("error.assignee_outside")
	}
	var titleErr, bodyErr error
	p.Title, titleErr = db.Line("field.title", p.Title, db.MaxTitle)
	p.Body, bodyErr = db.Text("field.body", p.Body, db.MaxBody)
	return errors.Join(titleErr, bodyErr, db.Between("pattern.lead_days", p.LeadDays, 0, maxLeadDays))
}

// Table is a table whose rows are patterns. Its owner writes to it through these methods.
type Table string

// Save checks a pattern, and adds it or, given an ID, updates the row that it came from. It gives the ID.
func (table Table) Save(tx *org.Transaction, by access.Actor, id int64, p Pattern, own ...db.Column) (int64, error) {
	if err := CheckKeeper(by, p.Department); err != nil {
		return 0, err
	}
	if err := p.tidy(tx.Directory); err != nil {
		return 0, err
	}
	columns := append(own,
		db.Set("version", p.Version+1), db.Set("title", p.Title), db.Set("body", p.Body),
		db.Set("assignee_id", p.Assignee), db.Set("lead_days", p.LeadDays), db.Set("confidential", p.Confidential))
	if id != 0 {
		row := db.Where(`id = ? AND department_id = ? AND version = ? AND NOT removed`, id, p.Department, p.Version)
		return id, tx.UpdateRow(string(table), columns, row)
	}
	if err := table.checkRoom(tx.Tx, p.Department); err != nil {
		return 0, err
	}
	return db.InsertRow[int64](tx.Tx, string(table), append(columns, db.Set("department_id", p.Department)))
}

func (table Table) checkRoom(tx *db.Tx, department db.DepartmentID) error {
	query := `SELECT count(*) FROM ` + string(table) + ` WHERE department_id = ? AND NOT removed`
	count, err := db.One[int](tx.Conn, query, department)
	if err == nil && count >= MaxPatterns {
		return db.Invalid("error.too_many_patterns", db.Decimal(MaxPatterns))
	}
	return err
}

// SetRemoved removes one of a department's patterns, or brings it back.
func (table Table) SetRemoved(tx *db.Tx, by access.Actor, department db.DepartmentID, id int64, removed bool) error {
	err := CheckKeeper(by, department)
	if err == nil && !removed {
		err = table.checkRoom(tx, department)
	}
	if err != nil {
		return err
	}
	return tx.Exec(`UPDATE `+string(table)+` SET removed = ? WHERE id = ? AND department_id = ?`, removed, id, department)
}

// ReplaceAssignee puts a successor in a leaver's place, where they work in the pattern's department. A pattern
// whose tasks start confidential is left with no assignee, since only its leads may choose who reads those.
func (table Table) ReplaceAssignee(tx *db.Tx, leaver, successor db.PersonID) error {
	return tx.Exec(`UPDATE `+string(table)+` AS p SET version = version + 1, assignee_id = (
		SELECT o.person_id FROM posts o JOIN departments d ON d.id = o.department_id
		WHERE o.person_id = ? AND d.id = p.department_id AND NOT d.confidential AND NOT p.confidential
	) WHERE assignee_id = ?`, successor, leaver)
}

// HandOver gives a closing department's patterns to its successor, as confidential as they were.
func (table Table) HandOver(tx *db.Tx, closing *org.Department, successor db.DepartmentID) error {
	return tx.Exec(`UPDATE `+string(table)+` SET version = version + 1, department_id = ?,
		confidential = confidential OR ? WHERE department_id = ?`, successor, closing.Confidential, closing.ID)
}
