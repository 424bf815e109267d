// Package letters writes mails and chat messages. They leave the office's hands, so of a confidential task they
// give only the number and the link.
package letters

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/activity"
	"tasuki/db/lists"
	"tasuki/db/news"
	"tasuki/db/org"
	"tasuki/db/tasks"
	"tasuki/db/workday"
	"tasuki/views/link"
	"tasuki/views/ui"
)

// Letter is a message for mail or chat, in plain text.
type Letter struct {
	Subject, Text, Link string
	// Caption, if any, says in a mail where the link leads.
	Caption string
	// Task is the thread that it belongs to, and Actor whom an answer should reach. Either may be zero.
	Task  db.TaskID
	Actor db.PersonID
}

// MailText is the text, and below it the one link.
func (l *Letter) MailText() string {
	if l.Link == "" {
		return l.Text
	}
	return paragraphs(l.Text, lines(l.Caption, l.Link))
}

// Notice is a mail about one event. Who did it, to what and by when come first, and then the new words.
func Notice(v *ui.View, s *activity.Story) Letter {
	letter := Letter{Subject: heading(s), Text: reference(s.Number, s.Task), Task: s.Task}
	letter.Link = absolute(v, link.Task(s.Task))
	if !s.Confidential {
		letter.Text = paragraphs(
			lines(v.Did(&s.Event), v.T("field.title")+": "+s.Title, facts(v, s)),
			list(v.T("letter.changes"), changes(v, s.Event)),
			part(v.T("letter.words_of", v.Name(s.Actor)), s.Text),
			list(v.T("letter.answers"), answers(v, s)),
			part(v.T("field.body"), newDetails(s)))
		letter.Caption = v.T("letter.open_task")
		letter.Actor = s.Actor
	}
	return letter
}

// Bundle is a mail about what one action did to many tasks, given the first of them and their count.
func Bundle(v *ui.View, id db.NoticeID, stories []activity.Story, total int) Letter {
	letter := Letter{Subject: heading(&stories[0]) + v.AndOthers(total-1), Link: absolute(v, link.Bundle(id))}
	letter.Caption = v.T("letter.open_list")
	var parts []string
	for i := range stories {
		s := &stories[i]
		address := absolute(v, link.Task(s.Task))
		if s.Confidential {
			parts = append(parts, lines(heading(s), address))
			continue
		}
		parts = append(parts, lines(heading(s), happened(v, s), facts(v, s), s.Text, address))
		letter.Actor = s.Actor
	}
	letter.Text = paragraphs(append(parts, strings.TrimSpace(v.AndOthers(total-len(stories))))...)
	return letter
}

// Chat is a message to a department's chat about one event, or about what one action did to many tasks.
func Chat(v *ui.View, department *org.Department, stories []activity.Story) Letter {
	first := &stories[0]
	if len(stories) == 1 {
		text := lines(happened(v, first), facts(v, first), first.Text)
		return Letter{Subject: heading(first), Text: text, Link: absolute(v, link.Task(first.Task))}
	}
	var parts []string
	var said string
	for i := range stories {
		news := lines(happened(v, &stories[i]), stories[i].Text)
		if news != said {
			parts = append(parts, news)
		}
		said = news
		parts = append(parts, heading(&stories[i]))
	}
	board := link.Board(department)
	if first.Department != department.ID {
		board = link.To(board, url.Values{"asked": {link.Flag(true)}})
	}
	return Letter{Subject: heading(first) + v.AndOthers(len(stories)-1), Text: lines(parts...), Link: absolute(v, board)}
}

// reference is how a letter names a task. One that has no number yet goes by its ID.
func reference(number string, id db.TaskID) string { return cmp.Or(number, "#"+db.Decimal(id)) }

func heading(s *activity.Story) string {
	tag := "[" + reference(s.Number, s.Task) + "]"
	if s.Confidential {
		return tag
	}
	return tag + " " + s.Title
}

// happened says who did what.
func happened(v *ui.View, s *activity.Story) string {
	return lines(v.Did(&s.Event), lines(v.Changed(&s.Event)...))
}

// changes leaves out the department that a request first comes to, which the facts name.
func changes(v *ui.View, e activity.Event) []string {
	e.Changes.Data = slices.DeleteFunc(slices.Clone(e.Changes.Data), func(c activity.Change) bool {
		return c.Field == db.FieldDepartment && c.From == ""
	})
	return v.Changed(&e)
}

// facts say between whom a request is, and by when a task is to be done, unless the event has just said so.
func facts(v *ui.View, s *activity.Story) string {
	var route string
	if s.Asker != s.Department {
		route = v.Route(s.Asker, s.Department)
	}
	date := func(field db.Field, day workday.Date) string {
		if day == 0 || s.ChangeOf(field).Field != "" {
			return ""
		}
		return v.T(tasks.FieldNamed(field).Label()) + ": " + v.Date(day)
	}
	return lines(route, date(db.FieldWantedBy, s.WantedBy), date(db.FieldDue, s.Due))
}

// arrivals are the events that bring a task to somebody, who has yet to read it.
var arrivals = []db.EventKind{
	db.EventCreated, db.EventSubmitted, db.EventResubmitted, db.EventForwarded,
	db.EventReferred, db.EventApproved, db.EventFiled,
}

// answers are those of a task that has just come to somebody.
func answers(v *ui.View, s *activity.Story) (spelt []string) {
	if !slices.Contains(arrivals, s.Kind) {
		return nil
	}
	for _, q := range s.Design.Data.Questions {
		if answer := s.Answers[q.Key]; answer != "" {
			spelt = append(spelt, q.Label+": "+v.Spell(&tasks.Field{Kind: q.Kind, Question: &q}, answer))
		}
	}
	return spelt
}

// newDetails is the task's details, if the event changed them or brought the task to somebody.
func newDetails(s *activity.Story) string {
	if slices.Contains(arrivals, s.Kind) || s.ChangeOf(db.FieldBody).Field != "" {
		return s.Body
	}
	return ""
}

// Digest is the morning's reminders. Confidential tasks have a list of their own, since a heading says something too.
func Digest(v *ui.View, d lists.Digest) Letter {
	parts := []string{v.T("letter.good_morning", v.Person.Name)}
	var confidential []string
	for _, group := range ui.DigestParts(d) {
		var items []string
		for _, t := range group.Rows {
			if t.Confidential {
				confidential = append(confidential, reference(t.Number, t.ID)+" "+absolute(v, link.Task(t.ID)))
			} else {
				items = append(items, reference(t.Number, t.ID)+" "+t.Title+" "+v.Date(t.Deadline()))
			}
		}
		parts = append(parts, list(v.T(group.Title), items))
	}
	parts = append(parts, list(v.T("field.confidential"), confidential), ui.Choose(d.More, v.T("digest.more"), ""))
	for _, l := range d.Clippings {
		parts = append(parts, clippings(v, l))
	}
	return Letter{
		Subject: "[Tasuki] " + v.T("digest.title") + " " + v.Date(v.Today),
		Text:    paragraphs(parts...),
		Link:    absolute(v, "/digest"),
		Caption: v.T("letter.open_list"),
	}
}

func clippings(v *ui.View, l news.Clippings) string {
	var items []string
	for i := range l.List {
		c := &l.List[i]
		item := []string{c.Title}
		if c.Word != "" {
			item = append(item, v.T("clippings.words")+": "+c.Word)
		}
		for j := range c.Shares {
			item = append(item, v.Recommendation(&c.Shares[j]))
		}
		items = append(items, lines(append(item, c.Link)...))
	}
	if l.Next.ID != 0 {
		rest := absolute(v, link.Clippings(v.Department(l.Department), l.Next))
		items = append(items, lines(v.T("clippings.earlier"), rest))
	}
	return list(v.T("clippings.of", v.DepartmentName(l.Department)), items)
}

// part puts a heading over a text, which stays as it was typed.
func part(title, text string) string {
	if text == "" {
		return ""
	}
	return lines("■ "+title, text)
}

func list(title string, items []string) string {
	var rows []string
	for _, item := range items {
		rows = append(rows, "・"+strings.TrimSpace(item))
	}
	return part(title, lines(rows...))
}

// Test shows that a mail server or a webhook works.
func Test(v *ui.View) Letter {
	return Letter{Subject: v.T("letter.test"), Text: v.T("letter.test_text"), Link: absolute(v, "/")}
}

func lines(texts ...string) string      { return joinFilled(texts, "\n") }
func paragraphs(texts ...string) string { return joinFilled(texts, "\n\n") }

func joinFilled(texts []string, between string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), between)
}

// absolute is empty until the office has an address. It is never taken from a request.
func absolute(v *ui.View, path string) string {
	if v.Office.BaseURL == "" {
		return ""
	}
	return v.Office.BaseURL + path
}
