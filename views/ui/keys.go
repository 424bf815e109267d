package ui

import (
	"strings"

	"tasuki/db"
)

// Watching spells the keys of a live region.
func Watching(keys ...db.Key) string {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = string(key)
	}
	return strings.Join(names, " ")
}

// AgendaKeys are all the lists that the reader's agenda is drawn from.
func (v *View) AgendaKeys() []db.Key {
	keys := []db.Key{db.KeyWork(v.By.ID)}
	for _, department := range v.By.Departments {
		keys = append(keys, db.KeyBoard(department))
	}
	return keys
}

// ClippingKeys are the clippings of all the reader's departments.
func (v *View) ClippingKeys() (keys []db.Key) {
	for _, department := range v.By.Departments {
		keys = append(keys, db.KeyClippings(department))
	}
	return keys
}
