package respond

import (
	"net/url"
	"unicode/utf8"

	"tasuki/db"
)

// No form at the limits in db comes near these.
const (
	mostValues     = 50_000
	mostCharacters = 4_000_000
)

// Amount is how much a body has held so far. Its bound in bytes allows for the widest characters, and so for millions
// of short values too, each of which would cost many times its size to check and to show again.
type Amount struct{ values, characters int }

// Add counts a value, and refuses one too many.
func (a *Amount) Add(value string) error {
	a.values++
	a.characters += utf8.RuneCountInString(value)
	if a.values > mostValues || a.characters > mostCharacters {
		return db.ErrTooLarge
	}
	return nil
}

func checkAmount(form url.Values) error {
	var amount Amount
	for name, values := range form {
		for _, value := range values {
			if err := amount.Add(name + value); err != nil {
				return err
			}
		}
	}
	return nil
}
