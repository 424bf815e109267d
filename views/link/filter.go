package link

import (
	"net/url"
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/db/lists"
	"tasuki/db/org"
	"tasuki/db/workday"
)

// The values of the status and assignee parameters that name no single one.
const (
	AnyStatus  = "all"
	StillOpen  = "open"
	InBin      = "deleted"
	Unassigned = "none"
)

// Table is the table of the tasks that pass a filter.
func Table(dir *org.Directory, f lists.Filter) string {
	return To(Board(dir.Department(f.Department))+"/table", FilterQuery(f))
}

// FilterQuery spells a filter. Without a status it means the open tasks.
func FilterQuery(f lists.Filter) url.Values {
	query := url.Values{}
	switch {
	case f.Deleted:
		put(query, "status", InBin)
	case len(f.Statuses) == 0:
		put(query, "status", AnyStatus)
	case !slices.Equal(f.Statuses, db.OpenStatuses):
		for _, status := range f.Statuses {
			query.Add("status", string(status))
		}
	case f.Form != 0:
		put(query, "status", StillOpen)
	}
	putAnswers(query, f)
	put(query, "assignee", db.DecimalOrEmpty(f.Assignee))
	if f.Unassigned {
		put(query, "assignee", Unassigned)
	}
	put(query, "asked", Flag(f.Asked))
	put(query, "partner", db.DecimalOrEmpty(f.Partner))
	put(query, "priority", string(f.Priority))
	put(query, "label", f.Label)
	put(query, "q", f.Words)
	put(query, "overdue", Flag(f.Overdue))
	for name, period := range periods(&f) {
		if *period != (lists.Period{}) {
			put(query, name, period.From.String()+".."+period.Through.String())
		}
	}
	return query
}

func periods(f *lists.Filter) map[string]*lists.Period {
	return map[string]*lists.Period{"received": &f.Received, "completed": &f.Completed, "deadline": &f.Deadline}
}

// TypedPeriod gives the ends of a period. A link has two dots between them, and a form sends one after the other.
func TypedPeriod(query url.Values, name string) (from, through string) {
	from, through, _ = strings.Cut(strings.Join(query[name], ".."), "..")
	return from, through
}

// Filter reads a FilterQuery back.
func Filter(department db.DepartmentID, query url.Values, today workday.Date) (f lists.Filter, err error) {
	f = lists.Filter{
		Scope:      lists.Scope{Department: department, Asked: query.Get("asked") != ""},
		Statuses:   db.OpenStatuses,
		Assignee:   Read[db.PersonID](query.Get("assignee")),
		Unassigned: query.Get("assignee") == Unassigned,
		Partner:    Read[db.DepartmentID](query.Get("partner")),
		Label:      query.Get("label"),
		Words:      query.Get("q"),
		Overdue:    query.Get("overdue") != "",
	}
	if len(query) == 0 {
		return f, nil
	}
	if text := query.Get("priority"); text != "" {
		if f.Priority, err = db.OneOf(db.Priorities, text); err != nil {
			return f, err
		}
	}
	for name, period := range periods(&f) {
		from, through := TypedPeriod(query, name)
		if period.From, err = forms.ReadDate(from, today); err != nil {
			return f, db.AtField(db.Field(name), "", err)
		}
		if period.Through, err = forms.ReadDate(through, today); err != nil {
			return f, db.AtField(db.Field(name), "", err)
		}
	}
	switch text := query.Get("status"); text {
	case "", StillOpen:
	case AnyStatus, InBin:
		f.Statuses = nil
		f.Deleted = text == InBin
	default:
		f.Statuses = nil
		for _, text := range query["status"] {
			status, err := db.OneOf(db.Statuses, text)
			if err != nil {
				return f, err
			}
			f.Statuses = append(f.Statuses, status)
		}
	}
	return f, nil
}

// Sorts are the orders that the table's sort parameter can name. A leading minus reverses one.
var Sorts = map[string]db.Order{
	"number": db.OrderNumber, "title": db.OrderTitle, "status": db.OrderStatus, "route": db.OrderRoute,
	"assignee": db.OrderAssignee, "priority": db.OrderPriority, "received": db.OrderReceived,
	"wanted_by": db.OrderWantedBy, "due": db.OrderDue, "completed": db.OrderCompleted, "approved": db.OrderApproved,
}

// Order reads the sort parameter. The default is the newest first.
func Order(sort string) db.Order {
	name, reversed := strings.CutPrefix(sort, "-")
	order, known := Sorts[name]
	switch {
	case !known:
		return db.OrderTasksNewest
	case reversed:
		return order.Reversed()
	}
	return order
}
