package desk

import (
	"path"

	"tasuki/db"
	"tasuki/db/activity"
	"tasuki/db/forms"
	"tasuki/db/org"
	"tasuki/db/routines"
	"tasuki/handlers/jobs"
	"tasuki/handlers/respond"
	"tasuki/views/deskpage"
	"tasuki/views/link"
)

// Settings answers for what a department's leads decide.
type Settings struct {
	Org      *org.Store
	Routines *routines.Store
	Activity *activity.Store
	Chats    *jobs.Chats
}

func settingsOf(department *org.Department) string { return link.Board(department) + "/settings" }

// DepartmentSettings shows a department's leads what they decide.
func (h *Settings) DepartmentSettings(x *respond.Exchange) error {
	department, err := ownDepartment(x)
	if err != nil {
		return err
	}
	recurrences, err := h.Routines.Recurrences(x.Context(), x.By, department.ID)
	if err != nil {
		return err
	}
	sources, err := h.Routines.Sources(x.Context(), x.By, department.ID)
	if err != nil {
		return err
	}
	return x.Page(deskpage.DepartmentSettings(x.View, department, recurrences, sources))
}

// ConfigureDepartment saves the default confidentiality and the chat, and can send a test to it.
func (h *Settings) ConfigureDepartment(x *respond.Exchange) error {
	department, err := ownDepartment(x)
	if err != nil {
		return err
	}
	read := x.Read()
	typed := org.Department{
		ID: department.ID, Version: read.Number("version"), Confidential: read.Switch("confidential"),
		Chat: typedChat(x, read, department.Chat),
	}
	if read.Err != nil {
		return read.Err
	}
	if err := h.Org.ConfigureDepartment(x.Context(), x.By, typed); err != nil {
		return err
	}
	if err := h.Activity.RetryChat(x.Context(), x.By, typed.ID); err != nil {
		return err
	}
	return x.SavedAndTested(settingsOf(department), func() error {
		return h.Chats.SendTest(x.Context(), x.View, typed.ID)
	})
}

// typedChat keeps what a program leaves out, so that changing the confidentiality does not disconnect the chat.
func typedChat(x *respond.Exchange, read *respond.Reader, stored org.Chat) org.Chat {
	chat := org.Chat{Service: stored.Service, URL: stored.URL, Token: x.Field("token")}
	if x.Field("service") != "" {
		chat.Service = respond.Choice(read, "service", db.ChatServices)
	}
	if x.R.Form.Has("url") {
		chat.URL = x.Field("url")
	}
	return chat
}

func typedPattern(x *respond.Exchange, read *respond.Reader, department *org.Department) forms.Pattern {
	return forms.Pattern{
		Version: read.Number("version"), Department: department.ID, Title: x.Field("title"), Body: x.Field("body"),
		Assignee: db.PersonID(read.Number("assignee")), LeadDays: read.Number("lead_days"),
		Confidential: read.Switch("confidential"),
	}
}

// inSettings runs a change to the department that the path names, and leads back to its settings.
func inSettings(x *respond.Exchange, change func(*org.Department) error) error {
	department, err := ownDepartment(x)
	if err != nil {
		return err
	}
	if err := change(department); err != nil {
		return err
	}
	return x.Saved(settingsOf(department))
}

// removal is the handler of a removal from the settings, which offers to undo it, or of that undoing.
func removal(removed bool, change func(*respond.Exchange, db.DepartmentID) error) respond.Handler {
	return func(x *respond.Exchange) error {
		department, err := ownDepartment(x)
		if err != nil {
			return err
		}
		if err := change(x, department.ID); err != nil {
			return err
		}
		if !removed {
			return x.Saved(settingsOf(department))
		}
		x.Toast.Undo = path.Dir(x.R.URL.Path) + "/restore"
		return x.Done(settingsOf(department), "pattern.removed")
	}
}

// SaveRecurrence adds or changes a recurring task.
func (h *Settings) SaveRecurrence(x *respond.Exchange) error {
	return inSettings(x, func(department *org.Department) error {
		read := x.Read()
		r := routines.Recurrence{
			ID: respond.ID[db.RecurrenceID](x, "id"), Pattern: typedPattern(x, read, department),
			Cadence: respond.Choice(read, "cadence", db.Cadences), Day: read.Number("day"),
			Source: deskpage.ReadSource(x.Field("source")), Consent: consentOf(x),
		}
		for month := range routines.EveryMonth.All() {
			if read.Switch(deskpage.MonthField(month)) {
				r.Months = r.Months.With(month)
			}
		}
		if r.Cadence == db.CadenceWeekly {
			r.Day = read.Number("weekday")
			if x.Field("weekday") == "" {
				return db.Required("recurrence.weekday")
			}
		}
		if read.Err != nil {
			return read.Err
		}
		return h.Routines.SaveRecurrence(x.Context(), x.By, r)
	})
}

// SetRecurrenceRemoved makes the handler that ends a recurring task, or the one that takes it up again.
func (h *Settings) SetRecurrenceRemoved(removed bool) respond.Handler {
	return removal(removed, func(x *respond.Exchange, department db.DepartmentID) error {
		id := respond.ID[db.RecurrenceID](x, "id")
		return h.Routines.SetRecurrenceRemoved(x.Context(), x.By, department, id, removed)
	})
}
