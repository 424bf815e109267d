package db

import (
	"errors"
	"strconv"
	"strings"
)

// MessageKey names a text in the translations.
type MessageKey string

// Message is something to tell a person, in no language yet. The translated Subject, if there
// is one, and then Args fill the text's %s verbs.
type Message struct {
	Key     MessageKey `json:"key"`
	Subject MessageKey `json:"subject,omitempty"`
	Args    []string   `json:"args,omitempty"`
}

// Say makes a Message.
func Say(key MessageKey, args ...string) Message { return Message{Key: key, Args: args} }

// Fault is the kind of a refusal; it decides the HTTP status.
type Fault int

// The faults.
const (
	FaultInvalid Fault = iota + 1
	FaultStale
	FaultForbidden
	FaultNotFound
	FaultTooLarge
	FaultSignedOut
	FaultTooMany
	FaultDiskFull
	// FaultLost is something that was stored, and is missing or damaged now.
	FaultLost
	// FaultBroken is a data folder that cannot be used until somebody has seen to it.
	FaultBroken
	// FaultUnconfirmed is a question: the same request goes through once it has been confirmed.
	FaultUnconfirmed
)

// Error is a refusal that a person can understand and act on.
type Error struct {
	Fault Fault
	Message
	// Field is the input that it is about, where that is known, and Label what its form's author calls it.
	Field Field
	Label string
}

// AtField places a refusal at a field. It leaves any other error, and nil, alone.
func AtField(field Field, label string, err error) error {
	refusal, ok := errors.AsType[*Error](err)
	if !ok {
		return err
	}
	placed := *refusal
	placed.Field, placed.Label = field, label
	return &placed
}

// IsAt reports whether an error is a refusal that has been placed at a field.
func IsAt(err error, field Field) bool {
	refusal, ok := errors.AsType[*Error](err)
	return ok && refusal.Field == field
}

// Refusals lists the refusals in an error, of which errors.Join can make several.
func Refusals(err error) (all []*Error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, each := range joined.Unwrap() {
			all = append(all, Refusals(each)...)
		}
		return all
	}
	if refusal, ok := errors.AsType[*Error](err); ok {
		return []*Error{refusal}
	}
	return nil
}

// The refusals that need no detail. errors.Is matches any Error of the same Fault against them.
var (
	ErrInvalid     = Refuse(FaultInvalid, "error.invalid")
	ErrStale       = Refuse(FaultStale, "error.stale")
	ErrForbidden   = Refuse(FaultForbidden, "error.forbidden")
	ErrNotFound    = Refuse(FaultNotFound, "error.not_found")
	ErrTooLarge    = Refuse(FaultTooLarge, "error.too_large")
	ErrSignedOut   = Refuse(FaultSignedOut, "error.signed_out")
	ErrTooMany     = Refuse(FaultTooMany, "error.too_many")
	ErrUnconfirmed = Refuse(FaultUnconfirmed, "error.unconfirmed")
	ErrDiskFull    = Refuse(FaultDiskFull, "error.disk_full")
	ErrMoved       = Refuse(FaultBroken, "error.folder_moved")
)

// Refuse makes an Error.
func Refuse(fault Fault, key MessageKey, args ...string) error {
	return &Error{Fault: fault, Message: Say(key, args...)}
}

// Invalid refuses input, naming the cause.
func Invalid(key MessageKey, args ...string) error { return Refuse(FaultInvalid, key, args...) }

// Unconfirmed refuses what has not been confirmed, and says what would follow from it.
func Unconfirmed(key MessageKey, args ...string) error { return Refuse(FaultUnconfirmed, key, args...) }

// TooLarge refuses input that is past a limit, naming the limit.
func TooLarge(key MessageKey, args ...string) error { return Refuse(FaultTooLarge, key, args...) }

func (e *Error) Error() string {
	var text strings.Builder
	text.WriteString(string(e.Key))
	for _, arg := range e.Args {
		text.WriteString(" " + strconv.Quote(arg))
	}
	return text.String()
}

// Is matches errors by their Fault.
func (e *Error) Is(target error) bool {
	other, ok := target.(*Error)
	return ok && other.Fault == e.Fault
}
