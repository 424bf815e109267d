package simulation_test

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"time"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/forms"
	"tasuki/db/workday"
)

// A world is the facts that are stored. It has none of the badges and turns that the product works out from them.
type world struct {
	today       workday.Date
	tasks       []*task // by ID, as are the next two
	people      []*person
	departments []*department
	posts       []post
	absences    []absence
	patterns    []*pattern
	totals
}

type task struct {
	ID, Parent                   db.TaskID
	Version                      int
	Number, Title, Place         string
	Status                       db.Status
	Department, Asker, Addressee db.DepartmentID
	Creator, Assignee            db.PersonID
	Confidential, Deleted        bool
	Requested                    bool // by a form or at the counter
	Routine                      bool // it still has the title of a recurrence
	Deadline, HeldUntil          workday.Date
	Received                     db.Instant
	paperwork
	collecting
}

type person struct {
	ID            db.PersonID
	Login, Name   string
	Active, Admin bool
}

type department struct {
	ID, Successor      db.DepartmentID
	Code               string
	Confidential, Open bool
}

type post struct {
	Person     db.PersonID
	Department db.DepartmentID
	Lead       bool
}

// A pattern is a form or, with a cadence, a recurrence.
type pattern struct {
	ID                    int64
	Version, Day, Months  int
	Title                 string
	Department            db.DepartmentID
	Assignee              db.PersonID
	Confidential, Removed bool
	Cadence               db.Cadence
	Design                db.JSON[forms.Design]
	Form                  db.FormID // the procedure that a recurrence starts
	Collection            db.TaskID // or the collection that it repeats
}

type totals struct {
	Events, Notices, Outbox, Stamp int64
	Holidays                       db.Numbers[int64]
	Unwatched                      db.JSON[[][2]int64]           // a task and a person
	Former                         db.JSON[map[string]db.TaskID] // by a number that it had
	Counters                       db.JSON[map[string]int]       // by a department's code
}

func (t *task) String() string       { return t.Title }
func (p *person) String() string     { return p.Login }
func (d *department) String() string { return d.Code }
func (p *pattern) String() string    { return p.Title }

func read[T any](s *simulation, query string, args ...any) []T {
	return Get(db.All[T](s.DB.Read(s.Ctx), query, args...)).Must(s.t)
}

func (s *simulation) observe() *world {
	const patternColumns = `id, version, title, department_id AS department, assignee_id AS assignee,
		confidential, removed`
	return &world{
		today: workday.Of(s.Now().In(Tokyo)),
		tasks: read[*task](s, `SELECT id, parent_id AS parent, version, number, title, coalesce(sort_key, '') AS place,
			status, department_id AS department, asker_id AS asker, addressee_id AS addressee, creator_id AS creator,
			assignee_id AS assignee, confidential, deleted_at IS NOT NULL AS deleted, title LIKE 'R%' AS routine,
			coalesce(due, wanted_by) AS deadline, received_at AS received, held_until AS helduntil, requested,
			`+paperworkColumns+`, `+collectingColumns+`
			FROM tasks t JOIN task_texts x USING (id)`),
		totals: read[totals](s, `SELECT stamp, (SELECT count(*) FROM events) AS events,
			(SELECT count(*) FROM notices) AS notices, (SELECT count(*) FROM outbox) AS outbox,
			(SELECT group_concat(day) FROM holidays) AS holidays,
			(SELECT json_group_array(json_array(task_id, person_id)) FROM watchers WHERE NOT watching) AS unwatched,
			(SELECT json_group_object(number, task_id) FROM former_numbers) AS former,
			(SELECT json_group_object(code, last) FROM counters) AS counters FROM office`)[0],
		patterns: read[*pattern](s, `SELECT `+patternColumns+`, '' AS cadence, 0 AS day, 0 AS months, design,
			NULL AS form, NULL AS collection FROM forms WHERE NOT unlisted
			UNION ALL SELECT `+patternColumns+`, cadence, day, months, '', form_id, collection_id FROM recurrences`),
		people: read[*person](s, `SELECT id, login, name, active, admin FROM people`),
		absences: read[absence](s, `SELECT id, version, person_id AS person, deputy_id AS deputy,
			first_day AS first, last_day AS last FROM absences`),
		posts: read[post](s, `SELECT person_id AS person, department_id AS department, lead FROM posts`),
		departments: read[*department](s,
			`SELECT id, code, confidential, successor_id IS NULL AS open, successor_id AS successor FROM departments`),
	}
}

func (w *world) equals(other *world) bool { return reflect.DeepEqual(w, other) }

// byID finds a row of a table whose IDs count from one. It is empty for one that is not there.
func byID[T any, ID ~int64](rows []*T, id ID) *T {
	if id == 0 || int(id) > len(rows) {
		return new(T)
	}
	return rows[id-1]
}

func (w *world) person(id db.PersonID) *person             { return byID(w.people, id) }
func (w *world) department(id db.DepartmentID) *department { return byID(w.departments, id) }

// task is like byID, but the undoing of an import leaves gaps.
func (w *world) task(id db.TaskID) *task {
	i, found := slices.BinarySearchFunc(w.tasks, id, func(t *task, id db.TaskID) int { return cmp.Compare(t.ID, id) })
	if !found {
		return &task{}
	}
	return w.tasks[i]
}

// pattern finds one by its title, which it keeps.
func (w *world) pattern(title string) *pattern {
	if i := slices.IndexFunc(w.patterns, func(p *pattern) bool { return p.Title == title }); i >= 0 {
		return w.patterns[i]
	}
	return &pattern{}
}

func (w *world) nameOf(id db.PersonID) string {
	if id == 0 {
		return "(nobody)"
	}
	return w.person(id).Login
}

// namedIn lists those whose names are in a message.
func (w *world) namedIn(args []string) (named people) {
	for _, p := range w.people {
		if strings.Contains(strings.Join(args, " "), p.Name) {
			named = append(named, p.ID)
		}
	}
	return named
}

// sent is what one step has told people.
type sent struct {
	notices []notice
	chats   []db.TaskID
}

// A notice is of a task or, without one, a digest.
type notice struct {
	Person db.PersonID
	Task   db.TaskID
}

func (s *simulation) sentSince(began time.Time) sent {
	return sent{
		notices: read[notice](s, `SELECT n.person_id AS person, coalesce(n.task_id, i.task_id) AS task
			FROM notices n LEFT JOIN notice_items i ON i.notice_id = n.id WHERE n.at > ?`, db.At(began)),
		chats: read[db.TaskID](s, `SELECT e.task_id FROM outbox x JOIN events e ON e.id = x.event_id
			WHERE x.channel = 'chat' AND x.created_at > ?`, db.At(began)),
	}
}

func (s sent) told(person db.PersonID, task db.TaskID) bool {
	return slices.Contains(s.notices, notice{person, task})
}
