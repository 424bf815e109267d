package ui

import (
	"cmp"
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
	"tasuki/db/figure"
	"tasuki/db/forms"
	"tasuki/db/lists"
	"tasuki/db/news"
	"tasuki/db/tasks"
	"tasuki/db/workday"
	"tasuki/views/i18n"
	"tasuki/views/link"
)

// StatusOf names a task's status. A copy that is withdrawn has only ceased to need an answer.
func (v *View) StatusOf(c *tasks.Card) string {
	if c.Excused() {
		return v.T("copy.excused")
	}
	return v.Status(c.Status)
}

// Did says who did what, for the history, notices, mail and chat alike.
func (v *View) Did(e *activity.Event) string {
	key := db.MessageKey("event." + string(e.Kind))
	switch {
	case e.Kind == db.EventDerived:
		return v.T(key, v.Status(db.Status(e.Changes.Data[0].To)))
	case (e.Kind == db.EventCreated || e.Kind == db.EventSubmitted) && e.Actor == 0:
		return v.T("event.recurred")
	case e.Kind == db.EventImported && len(e.Changes.Data) > 0:
		return v.T("event.restated", v.Name(e.Actor))
	case e.IsNote():
		return v.T("event.noted", v.Name(e.Actor), v.DepartmentName(e.Circle.Department()))
	case e.Kind == "":
		return v.T("notice.your_turn")
	case e.Kind == db.EventResumed && e.Actor == 0:
		return v.T("event.hold_ended")
	case e.Kind == db.EventWithdrawn && e.Recipient != 0:
		return v.T("event.excused", v.Name(e.Actor))
	case e.Kind == db.EventHandedOver && e.Recipient.Department() != 0:
		return v.T("event.copy_handed_over", v.DepartmentName(e.Recipient.Department()))
	case e.LostApprover():
		return v.T("event.lost_approver")
	case e.Kind == db.EventHandedOver, e.Kind == db.EventRevived, e.Kind == db.EventLapsed, e.Kind == db.EventStalled,
		e.Kind == db.EventAnswered:
		return v.T(key)
	}
	return v.T(key, v.Name(e.Actor))
}

// Changed spells the changes of an event that its verb has not already said.
func (v *View) Changed(e *activity.Event) (lines []string) {
	for _, change := range e.Changes.Data {
		field := tasks.FieldOf(change)
		label := v.FieldLabel(field)
		switch {
		case change.Field == db.FieldStatus && e.Kind != db.EventMoved && e.Kind != db.EventImported:
		case change.Field == db.FieldHeldUntil && change.To == "":
		case field.Kind == db.KindText, field.Kind == db.KindTask:
			lines = append(lines, v.T("change.unshown", label))
		case change.From == "":
			lines = append(lines, label+": "+v.Spell(field, change.To))
		default:
			lines = append(lines, label+": "+v.Spell(field, change.From)+" → "+v.Spell(field, change.To))
		}
	}
	return lines
}

// FieldLabel is what a field is called.
func (v *View) FieldLabel(field *tasks.Field) string {
	if field.Question != nil {
		return field.Question.Label
	}
	return v.T(field.Label())
}

// Spell spells, for reading, a field's value as forms send it.
func (v *View) Spell(field *tasks.Field, value string) string {
	if value == "" {
		return v.T("value.none")
	}
	switch field.Kind {
	case db.KindPerson:
		return cmp.Or(v.Name(link.Read[db.PersonID](value)), value)
	case db.KindDepartment:
		return v.DepartmentName(link.Read[db.DepartmentID](value))
	case db.KindChoice:
		if field.Question == nil {
			return i18n.Name(v.Printer, string(field.Name), value)
		}
	case db.KindChoices:
		return v.List(forms.SplitChoices(value))
	case db.KindNumber:
		return strings.TrimSpace(figure.Grouped(value) + " " + field.Question.Unit)
	case db.KindFile:
		return forms.FileOf(value).Name
	case db.KindDate:
		date, _ := workday.Parse(value, v.Today) // an unreadable date is shown as typed
		return cmp.Or(v.Date(date), value)
	case db.KindSwitch:
		if on, _ := tasks.ReadSwitch(value); on {
			return v.T("value.on")
		}
		return v.T("value.off")
	}
	return value
}

// Route reads 営業 → 総務.
func (v *View) Route(from, to db.DepartmentID) string {
	return v.OrUnknown(v.Department(from).ShortName()) + " → " + v.Department(to).ShortName()
}

// OrUnknown stands in for a name or a day that an imported sheet did not give.
func (v *View) OrUnknown(text string) string {
	if text == "" {
		return v.T("value.unknown")
	}
	return text
}

// Holder names those who hold one of a task's badges.
func (v *View) Holder(t *tasks.Row, badge access.Badge) string {
	switch badge {
	case access.Person(t.Creator):
		return v.Name(t.Creator)
	case access.Person(t.Assignee):
		return v.Name(t.Assignee)
	case access.Person(t.Approver):
		return v.Name(t.Approver)
	case access.Members(t.Department):
		return v.DepartmentName(t.Department)
	case access.Members(t.Asker):
		return v.DepartmentName(t.Asker)
	case access.Leads(t.Department):
		department := v.Department(t.Department)
		if len(department.Leads) == 0 {
			return v.T("audience.all_members", department.Name, v.Names(v.Holders(badge)))
		}
		return v.T("audience.leads", department.Name, v.Names(v.Holders(badge)))
	}
	return ""
}

// Audience says who sees a task.
func (v *View) Audience(t *tasks.Row) string {
	var names []string
	for _, badge := range t.Audience() {
		if name := v.Holder(t, badge); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return v.List(names)
}

// Names lists people.
func (v *View) Names(people []db.PersonID) string { return v.List(v.NamesOf(people)) }

// List joins the members of a list as the language does.
func (v *View) List(members []string) string { return strings.Join(members, v.T("format.comma")) }

// Facts joins short facts about one thing, less those that are empty.
func Facts(facts ...string) string {
	return strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), " · ")
}

// DigestPart is one list of a digest.
type DigestPart struct {
	Title db.MessageKey
	Rows  []tasks.Row
}

// DigestParts are a digest's lists, for its page and its mail alike.
func DigestParts(d lists.Digest) []DigestPart {
	return []DigestPart{
		{"filter.overdue", d.Overdue},
		{"status.approval", d.Approvals},
		{"digest.due_soon", d.DueSoon},
		{"digest.unclaimed", d.Unclaimed},
	}
}

// AndOthers follows the first task of a bundle, and counts the rest.
func (v *View) AndOthers(count int) string {
	if count == 0 {
		return ""
	}
	return " " + v.N(Choose[db.MessageKey](count+1 < activity.MaxBundled, "notice.and_others", "notice.and_many"), count)
}

// Recommendation is a sharer's name, and their line if they wrote one.
func (v *View) Recommendation(share *news.Share) string {
	if share.Line == "" {
		return v.T("clippings.shared_by", v.Name(share.Person))
	}
	return v.T("clippings.said", v.Name(share.Person), share.Line)
}
