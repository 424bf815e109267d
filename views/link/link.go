// Package link spells the addresses of pages, and reads their queries back.
package link

import (
	"net/url"
	"strconv"

	"tasuki/db"
	"tasuki/db/news"
	"tasuki/db/org"
)

// Task is a task's page.
func Task(id db.TaskID) string { return "/tasks/" + db.Decimal(id) }

// TaskNumber leads to the task that has, or once had, a number.
func TaskNumber(number string) string { return "/t/" + number }

// Search is the search for some words among tasks.
func Search(words string) string { return "/search?q=" + url.QueryEscape(words) }

// NewRequest is the wizard's first step.
const NewRequest = "/requests/new"

// AskAgain starts a request from an earlier one.
func AskAgain(id db.TaskID) string { return NewRequest + "?again=" + db.Decimal(id) }

// NewSubtask starts a subtask that has more than a title.
func NewSubtask(parent db.TaskID) string { return NewRequest + "?parent=" + db.Decimal(parent) }

// Draft is the wizard's last step.
func Draft(id db.TaskID) string { return "/requests/" + db.Decimal(id) }

// Board is a department's board, below which its other views lie.
func Board(department *org.Department) string { return "/boards/" + department.Code }

// Forms lists a department's forms.
func Forms(department *org.Department) string { return Board(department) + "/forms" }

// Form is a form, below which its builder and its ledger lie.
func Form(id db.FormID) string { return "/forms/" + db.Decimal(id) }

// NewCollection is the form that sends a collection.
const NewCollection = "/collections/new"

// Collection is a collection's tally.
func Collection(id db.TaskID) string { return "/collections/" + db.Decimal(id) }

// Bundle lists the tasks of a notice that is of many.
func Bundle(id db.NoticeID) string { return "/notices/" + db.Decimal(id) }

// Attachment is an attachment's download.
func Attachment(id db.AttachmentID) string { return "/attachments/" + db.Decimal(id) }

// Person is the admin's page of a person.
func Person(id db.PersonID) string { return "/admin/people/" + db.Decimal(id) }

// Absence is the form for the days on which a person is away.
func Absence(id db.PersonID) string { return "/absences/" + db.Decimal(id) }

// AbsenceField names the one of a person's absences that is to be changed.
const AbsenceField = "absence"

// Start is where a person lands after signing in.
func Start(dir *org.Directory, person *org.Person) string {
	switch person.StartPage {
	case db.StartBoard:
		return Board(dir.Department(person.Home))
	case db.StartFeed:
		return "/feed"
	}
	return "/home"
}

// To joins a path and a query.
func To(path string, query url.Values) string {
	if len(query) == 0 {
		return path
	}
	return path + "?" + query.Encode()
}

// With changes some parameters of an address.
func With(address *url.URL, pairs ...string) string {
	return To(address.Path, Changed(address.Query(), pairs...))
}

// Changed sets parameters in a query, and gives it. They come as pairs of name and value; an empty value removes one.
func Changed(query url.Values, pairs ...string) url.Values {
	for i := 0; i < len(pairs); i += 2 {
		put(query, pairs[i], pairs[i+1])
	}
	return query
}

// Query makes a query of pairs of name and value, without the empty ones.
func Query(pairs ...string) url.Values { return Changed(url.Values{}, pairs...) }

func put(query url.Values, name, value string) {
	query.Del(name)
	if value != "" {
		query.Set(name, value)
	}
}

// Flag spells a switch for a query, where off is left out.
func Flag(on bool) string {
	if on {
		return "1"
	}
	return ""
}

// Read reads a Number back. Anything else is zero.
func Read[T ~int | ~int64](text string) T {
	number, err := strconv.ParseInt(text, 10, 64)
	if err != nil || number < 0 {
		return 0
	}
	return T(number)
}

// Feed is a view of a list of articles. A first view has only its filter.
func Feed(list string, v news.View) string {
	separator := "?"
	for _, parameter := range [][2]string{
		{"source=", db.DecimalOrEmpty(v.Source)}, {"days=", db.DecimalOrEmpty(v.Days)}, {"unread=", Flag(v.Unread)},
		{"at=", db.DecimalOrEmpty(v.At)}, {"upto=", db.DecimalOrEmpty(v.Newest)}, {"rev=", db.DecimalOrEmpty(v.SourceChange)},
	} {
		if parameter[1] != "" {
			list += separator + parameter[0] + parameter[1]
			separator = "&"
		}
	}
	return list
}

// FeedView reads the query of a Feed back.
func FeedView(query url.Values) news.View {
	const century = 36500
	return news.View{
		Filter: news.Filter{
			Source: Read[db.SourceID](query.Get("source")),
			Days:   min(Read[int](query.Get("days")), century),
			Unread: query.Get("unread") != "",
		},
		At:           Read[db.Instant](query.Get("at")),
		Newest:       Read[db.ArticleID](query.Get("upto")),
		SourceChange: Read[int64](query.Get("rev")),
	}
}

// Clippings is a department's list from a bookmark on.
func Clippings(department *org.Department, after news.Bookmark) string {
	query := url.Values{"department": {department.Code}}
	put(query, "at", db.DecimalOrEmpty(after.At))
	put(query, "after", db.DecimalOrEmpty(after.ID))
	return To(FeedClippings, query)
}

// Share is the address below which a share is removed and restored.
func Share(id db.ClippingID) string { return "/shares/" + db.Decimal(id) }

// PagePrefix is an address that a page's number completes.
func PagePrefix(path string, query url.Values) string {
	query.Del("page")
	if len(query) == 0 {
		return path + "?page="
	}
	return To(path, query) + "&page="
}

// The lists of articles, by their addresses.
const (
	FeedForYou    = "/feed"
	FeedLatest    = "/feed/latest"
	FeedClippings = "/feed/clippings"
	FeedLiked     = "/feed/liked"
	FeedOpened    = "/feed/opened"
	FeedDismissed = "/feed/dismissed"
)
