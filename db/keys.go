package db

// Key names something that pages show and that can go stale. It is a path of identifiers, never
// of labels, and ends with a slash so that a prefix cannot match part of a number.
type Key string

// The keys that have no identifier.
const (
	// KeyNews is the articles.
	KeyNews Key = "news/articles/"
	// KeySources is the list of sources with their state.
	KeySources Key = "news/sources/"
	// KeyToday is all that depends on the date.
	KeyToday Key = "today/"
	// KeySignIn is never sent: it ends its people's streams, which must then sign in afresh.
	KeySignIn Key = "sign-in/"
)

// KeyBoard is the tasks that a department owns.
func KeyBoard(department DepartmentID) Key { return Key("dept/" + Decimal(department) + "/board/") }

// KeyAsked is the requests that a department has made of others.
func KeyAsked(department DepartmentID) Key { return Key("dept/" + Decimal(department) + "/asked/") }

// KeyClippings is a department's clippings.
func KeyClippings(department DepartmentID) Key {
	return Key("dept/" + Decimal(department) + "/clippings/")
}

// KeyTask is one task's page.
func KeyTask(department DepartmentID, task TaskID) Key {
	return Key("dept/" + Decimal(department) + "/task/" + Decimal(task) + "/")
}

// KeyTally is a collection's copies.
func KeyTally(department DepartmentID, collection TaskID) Key {
	return Key("dept/" + Decimal(department) + "/tally/" + Decimal(collection) + "/")
}

// KeyWork is the tasks that a person created or is assigned.
func KeyWork(person PersonID) Key { return Key("person/" + Decimal(person) + "/work/") }

// KeyNotices is a person's notices.
func KeyNotices(person PersonID) Key { return Key("person/" + Decimal(person) + "/notices/") }
