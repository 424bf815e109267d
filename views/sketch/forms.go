package sketch

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"tasuki/db"
	"tasuki/db/figure"
	"tasuki/db/fold"
	"tasuki/db/forms"
	"tasuki/db/org"
	"tasuki/views/link"
)

// Always is the approval rule under which every request needs it. Any other rule is the key of a question,
// and no key has this spelling.
const Always = "*"

// Before is the direction of a step that is wanted before its date.
const Before = "before"

func onIf(on bool) string {
	if on {
		return On
	}
	return ""
}

func (s Sketch) add(list List, key forms.Key, when forms.Condition, parts map[string]string) {
	s.setKeys(list, append(s.keys(list), string(key)))
	row := s.Row(list, string(key))
	row.set("when", string(when.Question))
	row.set("is", when.Is)
	for part, value := range parts {
		row.set(part, value)
	}
}

// OfQuestions is the sketch of some questions alone.
func OfQuestions(questions forms.Questions) Sketch {
	s := Sketch{}
	for _, q := range questions.Current() {
		s.add(Questions, q.Key, q.When, map[string]string{
			"label": q.Label, "kind": string(q.Kind), "required": onIf(q.Required), "receiver": onIf(q.Receiver),
			"hint": q.Hint, "unit": q.Unit, "choices": forms.JoinChoices(q.Choices),
		})
		s[Drawn(s.Row(Questions, string(q.Key)).Name("label"))] = q.Label
	}
	return s
}

// Of is the sketch of a form.
func Of(dir *org.Directory, f *forms.Form) Sketch {
	s := OfQuestions(f.Questions)
	s["title"], s["guidance"], s["body"], s["naming"] = f.Title, f.Guidance, f.Body, f.Naming
	s["assignee"], s["lead_days"] = db.DecimalOrEmpty(f.Assignee), db.DecimalOrEmpty(f.LeadDays)
	s["confidential"] = onIf(f.Confidential)
	if f.Approval != nil {
		s["approval"] = cmp.Or(string(f.Approval.Question), Always)
		s["approval_from"] = figure.Grouped(f.Approval.From)
	}
	for _, step := range f.Steps {
		var shows []string
		for _, key := range step.Shows {
			shows = append(shows, string(key))
		}
		parts := map[string]string{
			"title": step.Title, "department": dir.Current(step.Department).Code, "assignee": db.DecimalOrEmpty(step.Assignee),
			"from": string(step.From), "days": strconv.Itoa(max(step.Days, -step.Days)), "shows": joinTicked(shows),
		}
		if step.Days < 0 {
			parts["direction"] = Before
		}
		s.add(Steps, step.Key, step.When, parts)
	}
	s["version"] = strconv.Itoa(f.Version)
	s[Originals] = s.digests().Encode()
	return s
}

// joinTicked spells the boxes that are ticked in one way, whatever their order.
func joinTicked(values []string) string {
	return forms.JoinChoices(lines(forms.JoinChoices(slices.Sorted(slices.Values(values)))))
}

func (r Row) condition() forms.Condition {
	if r.Get("when") == "" {
		return forms.Condition{}
	}
	return forms.Condition{Question: forms.Key(r.Get("when")), Is: r.Get("is")}
}

// Questions gives the questions that have not been removed. They have yet to be checked.
func (s Sketch) Questions() (questions forms.Questions) {
	for _, row := range s.Current(Questions) {
		q := forms.Question{
			Key: row.Key, Label: row.Caption(), Kind: db.Kind(row.Get("kind")), Hint: row.Get("hint"),
			Required: row.Get("required") == On, Receiver: row.Get("receiver") == On, When: row.condition(),
		}
		// What was typed for another kind stays in the sketch, in case that kind is chosen again.
		if q.Kind == db.KindNumber {
			q.Unit = row.Get("unit")
		}
		if q.HasChoices() {
			q.Choices = lines(row.Get("choices"))
		}
		questions = append(questions, q)
	}
	return questions
}

// Form gives the form that has been sketched for a department. It is whole even beside an error, which
// names the numbers that could not be read. All else has yet to be checked.
func (s Sketch) Form(dir *org.Directory, department db.DepartmentID) (forms.Form, error) {
	leadDays, err := readDays(s["lead_days"])
	problems := []error{db.AtField("pattern.lead_days", "", err)}
	f := forms.Form{
		Pattern: forms.Pattern{
			Version: link.Read[int](s["version"]), Department: department, Title: s["title"], Body: s["body"],
			Assignee: link.Read[db.PersonID](s["assignee"]), LeadDays: leadDays, Confidential: s["confidential"] == On,
		},
		Guidance: s["guidance"], Naming: s["naming"], Design: forms.Design{Questions: s.Questions()},
	}
	switch rule := s["approval"]; rule {
	case "":
	case Always:
		f.Approval = &forms.Approval{}
	default:
		f.Approval = &forms.Approval{Question: forms.Key(rule), From: s["approval_from"]}
	}
	for i, row := range s.Current(Steps) {
		step, err := row.Step(dir, f.Questions)
		f.Steps = append(f.Steps, step)
		problems = append(problems, db.AtField(forms.StepField(i), db.Clip(step.Title, db.MaxName), err))
	}
	return f, errors.Join(problems...)
}

// Step gives the step that the row is, in a form with some questions. Like a Form, it is whole beside an error.
func (r Row) Step(dir *org.Directory, questions forms.Questions) (forms.Step, error) {
	days, err := readDays(r.Get("days"))
	step := forms.Step{
		Key: r.Key, Title: r.Caption(), Assignee: link.Read[db.PersonID](r.Get("assignee")),
		Days: days, From: forms.Key(r.Get("from")), When: r.condition(),
	}
	if r.Get("direction") == Before {
		step.Days = -days
	}
	if department, unknown := dir.DepartmentByCode(r.Get("department")); unknown == nil {
		step.Department = department.ID
	}
	ticked := lines(r.Get("shows"))
	for _, q := range questions {
		if slices.Contains(ticked, string(q.Key)) {
			step.Shows = append(step.Shows, q.Key)
		}
	}
	return step, err
}

// readDays takes digits of any width, and no sign, which would contradict a step's direction. A blank is none.
func readDays(typed string) (int, error) {
	days, err := strconv.ParseUint(cmp.Or(fold.Name(strings.TrimSpace(typed)), "0"), 10, 31)
	if err != nil {
		return 0, db.Invalid("error.days", db.Clip(typed, db.MaxName))
	}
	return int(days), nil
}
