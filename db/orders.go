package db

import "strings"

// Every order in the product. Equal sort values have no defined order, so a list that ends on
// anything but a unique key repeats and skips rows between its pages.
var (
	OrderPeople = newOrder("people p", unique(asc("p.id")),
		asc("NOT p.active"), asc("nullif(p.reading, '')").nullsLast(), asc("p.name"))
	OrderDepartments = newOrder("departments d", unique(asc("d.id")), asc("d.successor_id IS NOT NULL"))
	OrderPosts       = newOrder("posts o", unique(asc("o.department_id")), asc("o.person_id"))
	OrderAbsences    = newOrder("absences a", unique(asc("a.id")), asc("a.first_day"))
	OrderHolidays    = newOrder("holidays h", unique(asc("h.day")))
	OrderTokens      = newOrder("tokens k", unique(desc("k.id")))
	OrderSamples     = newOrder("passwords w", unique(asc("w.person_id")), asc(position("w.sample_role", SampleRoles)))
	OrderAudit       = newOrder("audit l", unique(desc("l.id")))

	// Within one department's column, the index makes the sort key unique.
	OrderColumn         = newOrder("tasks t", unique(asc("t.sort_key")))
	OrderColumnBackward = newOrder("tasks t", unique(desc("t.sort_key")))
	OrderTasksOldest    = newOrder("tasks t", unique(asc("t.id")))
	OrderTasksNewest    = newOrder("tasks t", unique(desc("t.id")))
	OrderReceived       = newOrder("tasks t", unique(desc("t.id")), desc("t.received_at").nullsLast())
	OrderDeadline       = newOrder("tasks t", unique(asc("t.id")), asc(Deadline).nullsLast(), asc(priorityPosition))
	OrderWantedBy       = newOrder("tasks t", unique(asc("t.id")), asc("t.wanted_by").nullsLast())
	OrderDue            = newOrder("tasks t", unique(asc("t.id")), asc("t.due").nullsLast())
	OrderCompleted      = newOrder("tasks t", unique(desc("t.id")), desc("t.completed_at").nullsLast())
	OrderApproved       = newOrder("tasks t", unique(desc("t.id")), desc("t.approved_at").nullsLast())
	OrderTitle          = newOrder("tasks t", unique(asc("t.id")), asc("t.folded_title"))
	OrderStatus         = newOrder("tasks t", unique(desc("t.id")), asc(position("t.status", Statuses)))
	OrderPriority       = newOrder("tasks t", unique(desc("t.id")), asc(priorityPosition))
	OrderAssignee       = newOrder("tasks t", unique(desc("t.id")), asc("t.assignee_id").nullsLast())
	OrderRoute          = newOrder("tasks t", unique(desc("t.id")), asc("t.asker_id").nullsLast(), asc("t.department_id"))
	// By code, and then the shorter number first: GA-9, GA-10, IT-1.
	OrderNumber = newOrder("tasks t", unique(asc("t.id")),
		asc(NumberCode), asc("length(t.number)"), asc("t.number"))

	// This is among the answers to one question.
	OrderAnswers = newOrder("answers a", unique(asc("a.task_id")), asc("a.compared"))

	OrderHistory       = newOrder("events e", unique(desc("e.id")))
	OrderAttachments   = newOrder("attachments f", unique(asc("f.id")))
	OrderNotices       = newOrder("notices n", unique(desc("n.id")))
	OrderNoticeItems   = newOrder("notice_items b", unique(asc("b.task_id")))
	OrderFormerNumbers = newOrder("former_numbers f", unique(asc("f.number")))
	OrderStories       = newOrder("events e", unique(asc("e.id")))
	OrderOutbox        = newOrder("outbox x", unique(asc("x.id")))
	OrderForms         = newOrder("forms m", unique(asc("m.id")), asc("m.title"))
	OrderRecurrences   = newOrder("recurrences r", unique(asc("r.id")), asc("r.title"))
	OrderImports       = newOrder("imports i", unique(desc("i.id")))
	OrderSheetRows     = newOrder("sheet_rows r", unique(asc("r.task_id")))

	OrderSources    = newOrder("sources s", unique(asc("s.id")), asc("s.title"))
	OrderSourcesDue = newOrder("sources s", unique(asc("s.id")), asc("s.failures"), asc("s.next_at"))
	// An article without a publish time, or with one in the future, is listed at its arrival.
	OrderLatest    = newOrder("articles a", unique(desc("a.id")), desc("a.listed_at"))
	OrderArrival   = newOrder("articles a", unique(asc("a.id")))
	OrderTellings  = newOrder("articles o", unique(asc("o.id")))
	OrderRated     = newOrder("ratings r", unique(desc("r.id")), desc("r.since"))
	OrderOpened    = newOrder("opens p", unique(desc("p.id")), desc("p.since"))
	OrderInterests = newOrder("interests w", unique(asc("w.id")))
	OrderModels    = newOrder("models m", unique(desc("m.id")))

	OrderClippings  = newOrder("clippings c", unique(desc("c.id")), desc("c.at"))
	OrderWatchWords = newOrder("watch_words watched", unique(asc("watched.id")))

	// OrderAsGiven keeps the order of a list of IDs that is read with json_each.
	OrderAsGiven = newOrder("json_each wanted", unique(asc("wanted.key")))
)

// Deadline is the date by which a task is overdue.
const Deadline = "coalesce(t.due, t.wanted_by)"

// NumberCode is what comes before the digits of a task's number.
const NumberCode = "rtrim(t.number, '0123456789')"

var priorityPosition = position("t.priority", Priorities)

// Order is a total order over the rows of one table.
type Order struct {
	table string // with its alias
	keys  []sortKey
	sql   string
}

// A sortKey is never NULL unless it says where its NULLs go.
type sortKey struct {
	expression string
	descending bool
	nulls      string
}

type uniqueKey sortKey

// orders lets the tests reach every order.
var orders []Order

func asc(expression string) sortKey  { return sortKey{expression: expression} }
func desc(expression string) sortKey { return sortKey{expression: expression, descending: true} }
func unique(key sortKey) uniqueKey   { return uniqueKey(key) }

func (k sortKey) nullsLast() sortKey {
	k.nulls = " NULLS LAST"
	return k
}

// newOrder sorts by the leading keys, and then by the last, which no two rows share.
func newOrder(table string, last uniqueKey, leading ...sortKey) Order {
	order := sortedBy(table, append(leading, sortKey(last)))
	orders = append(orders, order)
	return order
}

func sortedBy(table string, keys []sortKey) Order {
	terms := make([]string, len(keys))
	for i, key := range keys {
		terms[i] = key.expression
		if key.descending {
			terms[i] += " DESC"
		}
		terms[i] += key.nulls
	}
	return Order{table, keys, " ORDER BY " + strings.Join(terms, ", ")}
}

func position[T ~string](column string, values []T) string {
	sql := "CASE " + column
	for i, value := range values {
		sql += " WHEN '" + string(value) + "' THEN " + Decimal(i)
	}
	return sql + " END"
}

// SQL is the order's clause.
func (o Order) SQL() string { return o.sql }

// By reports whether the order's first key is an expression.
func (o Order) By(expression string) bool { return o.keys[0].expression == expression }

// Descending reports whether the first key runs from high to low.
func (o Order) Descending() bool { return o.keys[0].descending }

// Reversed runs the other way; NULLs stay last.
func (o Order) Reversed() Order {
	keys := make([]sortKey, len(o.keys))
	for i, key := range o.keys {
		key.descending = !key.descending
		keys[i] = key
	}
	return sortedBy(o.table, keys)
}

// mirrored is the exact opposite, with NULLs first.
func (o Order) mirrored() Order {
	keys := o.Reversed().keys
	for i := range keys {
		keys[i].nulls = strings.Replace(keys[i].nulls, "LAST", "FIRST", 1)
	}
	return sortedBy(o.table, keys)
}

// After is the keyset condition for the rows that follow one with the bound key values.
// It suits orders whose keys all run one way and are never NULL.
func (o Order) After() string {
	expressions := make([]string, len(o.keys))
	for i, key := range o.keys {
		expressions[i] = key.expression
	}
	comparison := ") > ("
	if o.Descending() {
		comparison = ") < ("
	}
	return "(" + strings.Join(expressions, ", ") + comparison + Marks(len(o.keys)) + ")"
}
