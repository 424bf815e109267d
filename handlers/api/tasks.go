package api

import (
	"cmp"
	"errors"
	"net/http"
	"strconv"
	"strings"

	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/db/tasks"
	"tasuki/views/ui"
)

func (s *server) registerTasks() {
	operation(s, get("list-tasks", "/tasks", "List a department's tasks, the oldest first"), s.list)
	operation(s, get("list-turn", "/turn", "List the tasks whose turn is yours, the oldest first"), s.turn)
	create := questionnaire("create-task", "/tasks", "Add a task to one of your boards", http.StatusCreated)
	operation(s, create, s.create)
	draft := questionnaire("create-request", "/requests", "Save a request as a draft, to be submitted", http.StatusCreated)
	operation(s, draft, s.draft)
	operation(s, get("get-task", "/tasks/{id}", "Read a task"), func(c call, in *TaskPath) (*Task, error) {
		return s.read(c, in.ID)
	})
	edit := questionnaire("edit-task", "/tasks/{id}", "Change a task's fields", http.StatusOK)
	edit.Method = http.MethodPatch
	operation(s, edit, s.edit)
	operation(s, post("move-task", "/tasks/{id}/move", "Drop a card into a column", http.StatusOK), s.move)
	for _, verb := range tasks.Verbs {
		step := questionnaire(string(verb), "/tasks/{id}/"+string(verb), "Take the step "+string(verb), http.StatusOK)
		operation(s, step, s.perform(verb))
	}
}

// TaskPath names a task.
type TaskPath struct {
	ID db.TaskID `path:"id"`
}

func (s *server) read(c call, id db.TaskID) (*Task, error) {
	d, err := s.Tasks.Detail(c, c.By, id, 0)
	return c.task(&d), err
}

// changed answers an action with its task or, where the action took that out of the caller's sight, with null.
func (s *server) changed(c call, id db.TaskID, err error) (*Task, error) {
	if db.UnlessRepeated(err) != nil {
		return nil, err
	}
	task, err := s.read(c, id)
	if errors.Is(err, db.ErrNotFound) {
		return nil, nil
	}
	return task, err
}

func (c call) department(code string) (db.DepartmentID, error) {
	if code == "" {
		return 0, nil
	}
	department, err := c.DepartmentByCode(code)
	if err != nil {
		return 0, err
	}
	return department.ID, nil
}

func (c call) fields(f *Fields, questions forms.Questions) (tasks.Fields, error) {
	fields := tasks.Fields{}
	for field, value := range map[db.Field]*string{
		db.FieldTitle: f.Title, db.FieldBody: f.Body, db.FieldAssignee: f.Assignee,
		db.FieldPriority: f.Priority, db.FieldWantedBy: f.WantedBy, db.FieldDue: f.Due,
	} {
		if value != nil {
			fields[field] = *value
		}
	}
	if f.Labels != nil {
		fields[db.FieldLabels] = strings.Join(*f.Labels, "\n")
	}
	if f.Confidential != nil {
		fields[db.FieldConfidential] = strconv.FormatBool(*f.Confidential)
	}
	if f.Parent != nil {
		fields[db.FieldParent] = db.DecimalOrEmpty(*f.Parent)
	}
	if f.Approver != nil { // only the store knows whether one is needed, and so whether a wrong login matters
		fields[db.FieldApprover] = ui.Choose(*f.Approver == "", "", forms.LoginMark+*f.Approver)
	}
	return fields, errors.Join(c.nameByID(fields, db.FieldAssignee), c.addAnswers(fields, questions, f.Answers))
}

// fieldsFor reads the fields for a task that exists.
func (s *server) fieldsFor(c call, id db.TaskID, f *Fields) (tasks.Fields, error) {
	if len(f.Answers) == 0 {
		return c.fields(f, nil)
	}
	t, err := s.Tasks.Task(c, c.By, id)
	if err != nil {
		return nil, err
	}
	return c.fields(f, t.Questions())
}

// newTask reads what every call that makes a task has.
func (s *server) newTask(c call, department string, id db.FormID, f *Fields) (n tasks.New, err error) {
	var form forms.Form
	if id != 0 {
		if form, err = s.Forms.Form(c, id); err != nil {
			return n, err
		}
	}
	if n.Department, err = c.department(department); err != nil {
		return n, err
	}
	if f.Confidential == nil && c.CodeMakesConfidential(department) {
		f.Confidential = new(true) // the code may be that of a department which has closed since the program was written
	}
	n.Form = id
	n.Fields, err = c.fields(f, form.Questions)
	return n, err
}

// ref names a task for a program, which names the readers of a procedure's steps by accepting it.
func ref(id db.TaskID, version int, confirmed bool) tasks.Ref {
	return tasks.Ref{ID: id, Version: version, Consent: consent(confirmed)}
}

func consent(confirmed bool) tasks.Consent {
	if confirmed {
		return tasks.Confirmed
	}
	return tasks.Named
}

// NewTask is a task to add.
type NewTask struct {
	Fields
	Department string    `json:"department,omitempty" doc:"A code. Unless set, the parent's or else your home department."`
	Form       db.FormID `json:"form,omitempty" doc:"Makes it a request from that form, which is sent at once."`
	Confirmed  bool      `json:"confirmed,omitempty" doc:"Agrees to what a 422 has said would follow."`
}

func (s *server) create(c call, in *struct{ Body NewTask }) (*Task, error) {
	n, err := s.newTask(c, in.Body.Department, in.Body.Form, &in.Body.Fields)
	if err != nil {
		return nil, err
	}
	if n.Fields[db.FieldParent] == "" && n.Form == 0 {
		n.Department = cmp.Or(n.Department, c.Person.Home)
	}
	n.Confirmed = in.Body.Confirmed
	id, err := s.Tasks.Create(c, c.By, n)
	return s.changed(c, id, err)
}

// NewRequest is a request to save as a draft.
type NewRequest struct {
	Fields
	To   string `json:"to,omitempty" doc:"The code of the department to ask. Unless set, the form's."`
	From string `json:"from,omitempty" doc:"The code of the asking department, if you hold several posts."`

	Form       db.FormID `json:"form,omitempty"`
	OnBehalfOf string    `json:"on_behalf_of,omitempty" doc:"A colleague's login. It is then theirs, and is sent at once."`
}

func (s *server) draft(c call, in *struct{ Body NewRequest }) (*Task, error) {
	n, err := s.newTask(c, in.Body.To, in.Body.Form, &in.Body.Fields)
	from, fromErr := c.department(in.Body.From)
	colleague, colleagueErr := c.person(in.Body.OnBehalfOf)
	if err := cmp.Or(err, fromErr, colleagueErr); err != nil {
		return nil, err
	}
	n.From, n.For = from, colleague
	if colleague != 0 {
		return s.file(c, n)
	}
	id, err := s.Tasks.Draft(c, c.By, n)
	return s.changed(c, id, err)
}

// file answers with the request even where its typist has lost sight of it, so that a program learns its ID.
func (s *server) file(c call, n tasks.New) (*Task, error) {
	id, err := s.Tasks.Create(c, c.By, n)
	if err != nil {
		return nil, err
	}
	filed, err := s.Tasks.JustFiled(c, c.By, id)
	if errors.Is(err, db.ErrNotFound) {
		return s.changed(c, id, nil)
	}
	return c.task(&tasks.Detail{Task: filed}), err
}

type change[T any] struct {
	TaskPath
	Body T
}

// Edit is a change to a task's fields.
type Edit struct {
	Version int `json:"version"`
	Fields
	Confirmed bool `json:"confirmed,omitempty" doc:"Agrees to what a 422 has said would follow."`
}

func (s *server) edit(c call, in *change[Edit]) (*Task, error) {
	fields, err := s.fieldsFor(c, in.ID, &in.Body.Fields)
	if err != nil {
		return nil, err
	}
	return s.changed(c, in.ID, s.Tasks.Edit(c, c.By, ref(in.ID, in.Body.Version, in.Body.Confirmed), fields))
}

// Move is a drop on the board.
type Move struct {
	Version int       `json:"version"`
	Status  string    `json:"status"`
	After   db.TaskID `json:"after,omitempty" doc:"The card to follow. The top if unset, or if it has left the column."`

	Confirmed bool `json:"confirmed,omitempty" doc:"Agrees to what a 422 has said would follow."`
}

func (s *server) move(c call, in *change[Move]) (*Task, error) {
	status, err := db.OneOf(db.Statuses, in.Body.Status)
	if err != nil {
		return nil, err
	}
	_, err = s.Tasks.Move(c, c.By, ref(in.ID, in.Body.Version, in.Body.Confirmed), status, in.Body.After)
	return s.changed(c, in.ID, err)
}

// Step is what a verb needs.
type Step struct {
	Version   int     `json:"version"`
	Reason    string  `json:"reason,omitempty" doc:"Required for send_back and decline."`
	To        string  `json:"to,omitempty" doc:"For forward: a department's code."`
	Until     string  `json:"until,omitempty" doc:"For hold: the day on which it comes back." example:"2027-01-15"`
	Approver  *string `json:"approver,omitempty" doc:"For submit and resubmit: a login."`
	Answers   Answers `json:"answers,omitempty" doc:"For finish: the receiver's."`
	Confirmed bool    `json:"confirmed,omitempty" doc:"Agrees to what a 422 has said would follow."`
}

func (s *server) perform(verb tasks.Verb) func(call, *change[Step]) (*Task, error) {
	return func(c call, in *change[Step]) (*Task, error) {
		to, err := c.department(in.Body.To)
		fields, fieldsErr := s.fieldsFor(c, in.ID, &Fields{Approver: in.Body.Approver, Answers: in.Body.Answers})
		until, untilErr := tasks.ReadUntil(in.Body.Until, c.Today)
		if err := cmp.Or(err, fieldsErr, untilErr); err != nil {
			return nil, err
		}
		step := tasks.Step{
			Verb: verb, Reason: in.Body.Reason, To: to, Until: until, Fields: fields, Confirmed: in.Body.Confirmed,
		}
		return s.changed(c, in.ID, s.Tasks.Perform(c, c.By, ref(in.ID, in.Body.Version, in.Body.Confirmed), step))
	}
}
