// Package tasks keeps the task, its verbs and its one write path, with subtasks, comments and attachments.
// A request is an ordinary task whose department differs from the one that asked.
package tasks

import (
	"strings"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/forms"
	"tasuki/db/org"
	"tasuki/db/sortkey"
	"tasuki/db/workday"
)

// Store reads and changes tasks.
type Store struct {
	// MaxAttachmentBytes is the size of the largest file that can be attached.
	MaxAttachmentBytes int64

	db  *db.DB
	org *org.Store
}

// NewStore makes a Store.
func NewStore(d *db.DB, office *org.Store) *Store {
	return &Store{MaxAttachmentBytes: 50 << 20, db: d, org: office}
}

// Ref names a task at the version that its changer saw.
type Ref struct {
	ID      db.TaskID
	Version int
	// Consent is what they have agreed to, should the change make confidential steps.
	Consent Consent
}

// Card is what a board shows of a task.
type Card struct {
	ID           db.TaskID
	Version      int
	Number       string
	Title        string
	Status       db.Status
	Department   db.DepartmentID `db:"department_id"`
	Asker        db.DepartmentID `db:"asker_id"`
	Creator      db.PersonID     `db:"creator_id"`
	Assignee     db.PersonID     `db:"assignee_id"`
	Priority     db.Priority
	Labels       Labels
	Confidential bool
	WantedBy     workday.Date `db:"wanted_by"`
	Due          workday.Date
	HeldUntil    workday.Date `db:"held_until"`
	CompletedAt  db.Instant   `db:"completed_at"`
	ApprovedAt   db.Instant   `db:"approved_at"`
	Requested    bool         // it was made from a form or filed for someone
	Children     Children
	// Recipient is the person or the department that a copy was sent to, wherever it has gone since.
	Recipient access.Badge
}

// Row is a task without its text.
// Its asker, its creator and its times of receipt and completion are zero where a sheet did not give them.
type Row struct {
	Card
	Addressee  db.DepartmentID `db:"addressee_id"` // where it will go, until it has first got there
	Parent     db.TaskID       `db:"parent_id"`
	SortKey    sortkey.Key     `db:"sort_key"`
	Turn       access.Badge    // whose it is, or zero for nobody's
	Cover      access.Badge    // who shares the turn while its holder is away
	ReceivedAt db.Instant      `db:"received_at"`
	DeletedAt  db.Instant      `db:"deleted_at"`
	NudgedOn   workday.Date    `db:"nudged_on"`
	TakenOn    bool            `db:"taken_on"`   // it has been accepted, now or earlier
	EndedFrom  db.Status       `db:"ended_from"` // what it was until it was withdrawn with its parent
	FormID     db.FormID       `db:"form_id"`
	// Approver has been asked as a lead of the department ApproverLeads. A draft only names them.
	Approver      db.PersonID     `db:"approver_id"`
	ApproverLeads db.DepartmentID `db:"approver_leads"`
	// ToApprove is the AnswerText of one that waits for approval, which a list shows beside its button.
	ToApprove string `db:"to_approve"`
	// Closed is true of a collection that takes no more answers, and of its copies.
	Closed bool
}

// Task is the whole of a task.
type Task struct {
	Row
	Body    string
	Article db.ArticleID `db:"article_id"`
	// Others are the fields that no rule needs, and that therefore have no member of their own.
	Others db.JSON[Fields]
	// Form is nil unless it was made from one. A step has the part of its procedure's form that it shows.
	Form       *forms.Form `db:"-"`
	Answers    forms.Answers
	AnswerText string `db:"answer_text"` // for search
	// ApprovedAnswers are the requester's answers as they were approved.
	ApprovedAnswers db.JSON[forms.Answers] `db:"approved_answers"`
	StepsMade       db.JSON[[]forms.Key]   `db:"steps_made"`
	Step            db.JSON[*FormStep]
}

// Labels are a task's labels, one to a line.
type Labels string

// List gives the labels one by one.
func (l Labels) List() []string {
	if l == "" {
		return nil
	}
	return strings.Split(string(l), "\n")
}

// Ref names the task at its present version.
func (c *Card) Ref() Ref { return Ref{ID: c.ID, Version: c.Version} }

// IsRequest reports whether the task has a requester: in another department, or by way of a form or the counter.
func (c *Card) IsRequest() bool { return c.Asker != c.Department || c.Requested }

// IsCollection reports whether the task's subtasks are copies of one set of questions.
func (c *Card) IsCollection() bool { return c.Children.Copies }

// IsDraft reports whether the task has yet to be sent.
func (c *Card) IsDraft() bool { return c.Status == db.StatusDraft }

// Undelivered reports whether the task has yet to reach a receiver for the first time.
func (r *Row) Undelivered() bool { return r.Addressee != 0 }

// Deleted reports whether the task is in the bin.
func (r *Row) Deleted() bool { return r.DeletedAt != 0 }

func (r *Row) underWay() bool { return r.Status.Open() && !r.Deleted() }

func (r *Row) facts() access.Facts {
	return access.Facts{
		Status: r.Status, Confidential: r.Confidential, Deleted: r.Deleted(), Subtask: r.Parent != 0,
		Undelivered: r.Undelivered(), Creator: r.Creator, Assignee: r.Assignee, Approver: r.Approver,
		Department: r.Department, Asker: r.Asker, Personal: r.IsPersonal(),
	}
}

// Audience is who may see the task.
func (r *Row) Audience() access.Audience { return access.AudienceOf(r.facts()) }

// Viewers lists the people who may see the task.
func (r *Row) Viewers(dir *org.Directory) []db.PersonID {
	audience := r.Audience()
	return dir.Holders(audience[:]...)
}

// TurnIn works out whose turn it is in an office. Turn is what that was when the task was last saved.
func (r *Row) TurnIn(dir *org.Directory) access.Badge { return access.TurnOf(r.facts(), dir.Held) }

// CoverIn works out who shares the turn in an office, as TurnIn does whose it is.
func (r *Row) CoverIn(dir *org.Directory) access.Badge {
	return access.CoverOf(r.facts(), r.Turn, dir.Attendance())
}

// Holders lists the people whose own turn it is.
func (r *Row) Holders(dir *org.Directory) []db.PersonID {
	return dir.HoldersWithin(r.Turn, r.Audience())
}

// Covering lists the people who share the turn while its holder is away.
func (r *Row) Covering(dir *org.Directory) []db.PersonID {
	return dir.HoldersWithin(r.Cover, r.Audience())
}

// IsTurnOf reports whether it is the actor's turn, or one that they share.
func (r *Row) IsTurnOf(by access.Actor) bool {
	return (by.Holds(r.Turn) || by.Holds(r.Cover)) && by.Sees(r.Audience())
}

// ReadersIfLifted lists those who would see the task if it were not confidential.
func (r Row) ReadersIfLifted(dir *org.Directory) []db.PersonID {
	r.Confidential = false
	return r.Viewers(dir)
}

// Unreached lists those whom a text mentions, and who cannot see the task. A mention grants no access.
func (r *Row) Unreached(dir *org.Directory, text string) []db.PersonID {
	return outside(dir, r.Readership(0), dir.Mentioned(text))
}

// involved are those who hear of all that happens, unless they have said otherwise.
func (r *Row) involved() []db.PersonID {
	if r.Status == approval {
		return []db.PersonID{r.Creator, r.Assignee, r.Approver}
	}
	return []db.PersonID{r.Creator, r.Assignee}
}

// enter changes the status. A task that changes column gives up its place, and is given a new one when saved.
func (r *Row) enter(status db.Status) {
	if status.Column() != r.Status.Column() {
		r.SortKey = ""
	}
	r.Status, r.EndedFrom = status, ""
}
