// Package ledger holds a task in the form that a spreadsheet keeps it, for import and export.
package ledger

import (
	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/db/workday"
)

// Entry is one row of a request sheet. Zero values are cells that were empty or could not be read.
type Entry struct {
	Number       string // the sheet's own number, or the task's in an export
	Title        string
	Body         string
	Status       db.Status
	Priority     db.Priority
	Labels       []string
	Confidential bool
	From, To     db.DepartmentID
	Requester    db.PersonID
	Assignee     db.PersonID
	AskedOn      workday.Date
	WantedBy     workday.Date
	Due          workday.Date
	CompletedOn  workday.Date
	Answers      forms.Answers // as they are stored
	// An import never gives an approval. Without its day, the approver has only been asked.
	Approver   db.PersonID
	ApprovedOn workday.Date

	Origin
}

// Origin is what an import knows of a row beyond its values. An export leaves it zero.
type Origin struct {
	// Fingerprint is equal for a row with the same values in a second import of the sheet, and differs
	// between two rows of one sheet.
	Fingerprint int64
	// Reading is equal only where those values also stand in columns of the same meanings.
	Reading int64
	// Unstated are the parts that the sheet has no column for, and that an update therefore leaves alone.
	Unstated Parts
	// Form is what the row answers, or nil. One without an ID is to be made. All the rows of a sheet share it.
	Form *forms.Form
	// Asked are the questions that the sheet has a column for. An update leaves the other answers alone.
	Asked []forms.Key
	// LeftOut rows are not imported. They still tell which earlier rows the others cannot be.
	LeftOut bool
}

// Parts is a set of an entry's values.
type Parts uint16

// The parts.
const (
	Number Parts = 1 << iota
	Title
	Body
	Status
	Priority
	Labels
	Confidential
	From
	Requester
	Assignee
	AskedOn
	WantedBy
	Due
	CompletedOn
	Form
)

// Has reports whether a part is in the set.
func (p Parts) Has(part Parts) bool { return p&part != 0 }
