package simulation_test

// These actions publish forms and fill them in.

import (
	"fmt"
	"slices"
	"strings"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/forms"
	"tasuki/db/tasks"
	"tasuki/db/workday"
)

// threshold is the amount from which a form that goes by the amount needs approval.
const threshold = 100

// Every form draws on the same questions, so that the oracle knows what each means.
var questions = forms.Questions{
	{Key: "amount", Label: "金額", Kind: db.KindNumber},
	{Key: "start", Label: "開始日", Kind: db.KindDate},
	{Key: "pc", Label: "PC", Kind: db.KindChoice, Choices: []string{"要", "不要"}},
	{Key: "note", Label: "備考", Kind: db.KindLine},
	{Key: "supplier", Label: "発注先", Kind: db.KindLine, Receiver: true, Required: true},
}

var needsPC = forms.Condition{Question: "pc", Is: "要"}

// paperwork is what a task has from its form.
type paperwork struct {
	Form           db.FormID
	Approver       db.PersonID
	Approved       bool
	Body           string
	Answers, Files string // JSON
	Step           string // JSON, if it is one
	WantedBy       workday.Date
}

const paperworkColumns = `form_id AS form, approver_id AS approver, approved_at IS NOT NULL AS approved, body,
	(SELECT json_group_object(question, value) FROM answers WHERE task_id = t.id) AS answers,
	(SELECT json_group_array(id) FROM attachments WHERE task_id = t.id AND removed_at IS NULL) AS files,
	coalesce(nullif(step, 'null'), '') AS step, wanted_by AS wantedby`

func decoded[T any](text string) T {
	var stored db.JSON[T]
	_ = stored.Scan(text) // the database wrote it
	return stored.Data
}

func (t *task) answers() map[forms.Key]string { return decoded[map[forms.Key]string](t.Answers) }

func (w *world) design(t *task) forms.Design {
	for _, p := range w.patterns {
		if p.Cadence == "" && p.ID == int64(t.Form) {
			return p.Design.Data
		}
	}
	return forms.Design{}
}

func saveForm(s *simulation) *step {
	next, id, written := s.writePattern("F")
	if next == nil {
		return nil
	}
	form := forms.Form{ID: db.FormID(id), Pattern: written}
	form.Questions = where(questions, func(q forms.Question) bool { return q.Kind != db.KindLine || s.chance(60) })
	switch {
	case s.chance(55):
		form.Approval = &forms.Approval{Question: "amount", From: db.Decimal(threshold)}
	case s.chance(45):
		form.Approval = &forms.Approval{}
	}
	form.Steps = where(s.someSteps(), func(forms.Step) bool { return s.chance(50) })
	return s.savingForm(next, form)
}

// publishProcedure saves a form that needs no approval, for recurring tasks to start. Nobody fills it in.
func publishProcedure(s *simulation) *step {
	next, id, written := s.writePattern("P")
	if next == nil {
		return nil
	}
	form := forms.Form{ID: db.FormID(id), Pattern: written}
	form.Questions, form.Steps = questions[:3], s.someSteps()
	return s.savingForm(next, form)
}

func (s *simulation) someSteps() (steps []forms.Step) {
	for _, key := range []forms.Key{"s1", "s2"} {
		to := s.someDepartment()
		made := forms.Step{Key: key, Title: s.word("S"), Department: to.ID, Days: s.between(-3, 3)}
		made.From, made.Shows = pick[forms.Key](s.dice, "", "start"), []forms.Key{pick[forms.Key](s.dice, "start", "pc")}
		if s.chance(50) {
			made.When, made.Assignee = needsPC, pick(s.dice, s.now.members(to.ID)...)
		}
		steps = append(steps, made)
	}
	return steps
}

func (s *simulation) savingForm(next *step, form forms.Form) *step {
	next.says += fmt.Sprintf(", approval: %+v, steps: %+v", form.Approval, form.Steps)
	next.do = func(bool) error {
		_, err := s.Forms.Save(s.Ctx, s.As(next.by), form)
		return err
	}
	return next
}

func (s *simulation) someAnswer(key forms.Key) string {
	switch key {
	case "amount":
		return pick(s.dice, "", "5", "99", "100", "250", "900")
	case "start":
		return s.now.today.AddDays(s.between(3, 30)).String()
	case "pc":
		return pick(s.dice, "要", "不要")
	default:
		return s.word("A")
	}
}

// request plans what somebody would fill in on a form. It gives no form where there is none.
func (s *simulation) request(next *step) tasks.New {
	next.form = pick(s.dice, where(s.now.patterns, func(p *pattern) bool { return p.Title[:1] == "F" })...)
	if next.form == nil {
		return tasks.New{}
	}
	n := tasks.New{Department: next.form.Department, Form: db.FormID(next.form.ID), Fields: tasks.Fields{}}
	for _, q := range next.form.Design.Data.Questions {
		if !q.Receiver && !q.Removed {
			n.Fields[q.Key.Field()] = s.someAnswer(q.Key)
		}
	}
	next.says += " with " + next.form.Title
	return n
}

func fillInForm(s *simulation) *step {
	from := s.somePost()
	next := &step{by: from.Person, says: fmt.Sprint("drafts from ", s.now.department(from.Department))}
	n := s.request(next)
	if n.Form == 0 {
		return nil
	}
	n.From = from.Department
	return s.creation(next, n, true)
}

// sentAtOnce completes a request that skips the draft.
func (s *simulation) sentAtOnce(next *step, n tasks.New, asker db.DepartmentID) *step {
	approver := pick(s.dice, s.now.approvers(asker, next.by, n.For)...)
	n.Fields[db.FieldApprover] = db.DecimalOrEmpty(approver)
	next.named = append(next.named, n.For, approver, next.form.Assignee)
	return s.creation(next, n, false)
}

func fileForColleague(s *simulation) *step {
	colleague := s.somePost()
	next := &step{says: "files for " + s.now.nameOf(colleague.Person)}
	n := s.request(next)
	next.by, next.named = pick(s.dice, s.now.members(n.Department)...), s.now.keepers(n.Department)
	if next.by == 0 {
		return nil
	}
	n.For, n.From = colleague.Person, colleague.Department
	return s.sentAtOnce(next, n, n.From)
}

func subtaskByForm(s *simulation) *step {
	parent := s.someTask(func(t *task) int { return onlyIf(t.accepted(), 1) })
	if parent == nil {
		return nil
	}
	next := &step{says: "adds under " + parent.Title}
	next.by, _ = s.somebodyWho(parent, func(t *tasks.Task, id db.PersonID) bool { return t.MayBranch(s.As(id)) })
	n := s.request(next)
	if n.Form == 0 || next.by == 0 {
		return nil
	}
	n.Fields[db.FieldParent], next.named = parent.Number, s.now.addressed(n.Department, parent.Confidential)
	return s.sentAtOnce(next, n, parent.Department)
}

// completePaperwork adds to a verb what its page would ask for or show.
func (s *simulation) completePaperwork(t *task, taken *tasks.Step, next *step) {
	w := s.now
	switch taken.Verb {
	case tasks.Submit, tasks.Resubmit:
		if approver := pick(s.dice, w.approvers(t.Asker, t.Creator, next.by)...); w.needsApproval(t) && !t.Approved {
			taken.Fields, next.named = tasks.Fields{db.FieldApprover: db.DecimalOrEmpty(approver)}, append(next.named, approver)
		}
	case tasks.Finish:
		if q := w.design(t).Questions.Find("supplier"); q != nil && !q.Removed {
			taken.Fields, next.answers = Answering("supplier", s.word("A")), true
		}
	case tasks.Approve:
		next.approves = true
	default:
	}
	if t.Addressee != 0 && !t.is("draft") { // its page says who will see it
		next.named = slices.Concat(next.named, w.keepers(t.Addressee), people{t.Assignee})
	}
	next.says += fmt.Sprint(" ", taken.Fields)
}

// byAnyReader plans a change to a request from a form, by one of its readers, whether or not their page offers it.
func (s *simulation) byAnyReader(weight func(*task) int) (*task, *step) {
	t := s.someTask(func(t *task) int { return onlyIf(t.Form != 0 && t.Recipient == 0 && !t.Deleted, weight(t)) })
	if t == nil {
		return nil, nil
	}
	by := weighted(s.dice, s.now.readers(t), func(id db.PersonID) int { return favoured(id == t.Creator) })
	return t, &step{by: by, task: t.ID}
}

func changeAnswer(s *simulation) *step {
	t, next := s.byAnyReader(func(t *task) int {
		return favoured(t.open(), t.is("returned") && t.Approved, len(s.now.children(t)) > 0)
	})
	if t == nil {
		return nil
	}
	key := pick(s.dice, s.now.design(t).Questions...).Key
	fields := Answering(string(key), s.someAnswer(key))
	next.answers, next.says = true, fmt.Sprint("edits ", t, " ", fields)
	next.do = func(confirmed bool) error { return s.Tasks.Edit(s.Ctx, s.As(next.by), t.consenting(confirmed), fields) }
	return next
}

func pickAnotherApprover(s *simulation) *step {
	t, next := s.byAnyReader(func(t *task) int { return onlyIf(t.is("approval", "returned"), favoured(t.is("approval"))) })
	if t == nil {
		return nil
	}
	allowed := s.now.approvers(t.Asker, t.Creator)
	next.named = people{weighted(s.dice, s.now.everybody(), func(id db.PersonID) int {
		return favoured(allowed.has(id), allowed.has(id) && id != t.Approver)
	})}
	fields := tasks.Fields{db.FieldApprover: db.Decimal(next.named[0])}
	next.says = fmt.Sprint("asks ", s.now.nameOf(next.named[0]), " to approve ", t)
	next.do = func(bool) error { return s.Tasks.Edit(s.Ctx, s.As(next.by), t.ref(), fields) }
	return next
}

func changeFiles(s *simulation) *step {
	t, next := s.byAnyReader(func(t *task) int { return favoured(t.is("approval"), t.Approved) })
	if t == nil {
		return nil
	}
	next.says, next.writes = fmt.Sprint("attaches a file to ", t), true
	next.do = func(bool) error {
		return s.Tasks.Attach(s.Ctx, s.As(next.by), t.ID, tasks.Attachment{Name: "見積"}, strings.NewReader("x"))
	}
	if file := pick(s.dice, decoded[[]db.AttachmentID](t.Files)...); file != 0 && s.chance(60) {
		next.says, next.writes = fmt.Sprint("removes a file from ", t), false
		next.do = func(bool) error { return s.Tasks.SetRemoved(s.Ctx, s.As(next.by), t.ID, file, true) }
	}
	return next
}
