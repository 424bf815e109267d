package db

import "strconv"

// Identifiers are distinct types so that one kind cannot stand in for another. Zero means none.
type (
	// PersonID identifies a person.
	PersonID int64
	// DepartmentID identifies a department.
	DepartmentID int64
	// TaskID identifies a task for good; its number (GA-12) can change.
	TaskID int64
	// EventID identifies a line of a task's history, a comment included.
	EventID int64
	// AttachmentID identifies a file on a task.
	AttachmentID int64
	// FormID identifies a form.
	FormID int64
	// AbsenceID identifies a run of days on which a person is away.
	AbsenceID int64
	// RecurrenceID identifies the rule behind a recurring task.
	RecurrenceID int64
	// ImportID identifies one import of a sheet.
	ImportID int64
	// NoticeID identifies an in-app notice.
	NoticeID int64
	// DeliveryID identifies a message in the outbox.
	DeliveryID int64
	// TokenID identifies a sign-in, an API token or a one-time link.
	TokenID int64
	// SourceID identifies a news source.
	SourceID int64
	// ArticleID identifies one source's text of a story. Later arrivals have higher IDs.
	ArticleID int64
	// ClippingID identifies a share of an article with a department, or a match of one of its watch words.
	ClippingID int64
)

// DecimalOrEmpty spells an identifier or a count for a form or a query, where zero is left out.
func DecimalOrEmpty[T ~int | ~int64](n T) string {
	if n == 0 {
		return ""
	}
	return Decimal(n)
}

// ReadID reads DecimalOrEmpty back. Anything else is none.
func ReadID[ID ~int64](text string) ID {
	id, _ := strconv.ParseInt(text, 10, 64)
	return ID(id)
}

// Decimal writes an identifier or a count as text.
func Decimal[T ~int | ~int64](n T) string { return strconv.FormatInt(int64(n), 10) }
