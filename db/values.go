package db

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Instant is a moment as microseconds since 1970, which sorts rightly in every zone. Zero means none.
type Instant int64

// At is the Instant of a time.
func At(t time.Time) Instant {
	if t.IsZero() {
		return 0
	}
	return Instant(t.UnixMicro())
}

// Time is the instant as a time.
func (i Instant) Time() time.Time { return time.UnixMicro(int64(i)) }

// The numbers below can be NULL in the database, which is zero in Go.

// Scan implements sql.Scanner.
func (i *Instant) Scan(value any) error { return ScanNumber(i, value) }

// Value implements driver.Valuer.
func (i Instant) Value() (driver.Value, error) { return NullIfZero(i), nil }

// Scan implements sql.Scanner.
func (id *PersonID) Scan(value any) error { return ScanNumber(id, value) }

// Value implements driver.Valuer.
func (id PersonID) Value() (driver.Value, error) { return NullIfZero(id), nil }

// Scan implements sql.Scanner.
func (id *DepartmentID) Scan(value any) error { return ScanNumber(id, value) }

// Value implements driver.Valuer.
func (id DepartmentID) Value() (driver.Value, error) { return NullIfZero(id), nil }

// Scan implements sql.Scanner.
func (id *TaskID) Scan(value any) error { return ScanNumber(id, value) }

// Value implements driver.Valuer.
func (id TaskID) Value() (driver.Value, error) { return NullIfZero(id), nil }

// Scan implements sql.Scanner.
func (id *ArticleID) Scan(value any) error { return ScanNumber(id, value) }

// Value implements driver.Valuer.
func (id ArticleID) Value() (driver.Value, error) { return NullIfZero(id), nil }

// Scan implements sql.Scanner.
func (id *FormID) Scan(value any) error { return ScanNumber(id, value) }

// Value implements driver.Valuer.
func (id FormID) Value() (driver.Value, error) { return NullIfZero(id), nil }

// Scan implements sql.Scanner.
func (id *EventID) Scan(value any) error { return ScanNumber(id, value) }

// Scan implements sql.Scanner.
func (id *NoticeID) Scan(value any) error { return ScanNumber(id, value) }

// ScanNumber reads a number that may be missing.
func ScanNumber[T ~int64](into *T, value any) error {
	number, ok := value.(int64)
	if !ok && value != nil {
		return fmt.Errorf("expected a number, not %T", value)
	}
	*into = T(number)
	return nil
}

// NullIfZero binds a number that may be missing.
func NullIfZero[T ~int64](number T) driver.Value {
	if number == 0 {
		return nil
	}
	return int64(number)
}

// Numbers is a long list that crosses to or from SQLite as one value, which is many times cheaper
// than a row for each. It binds as an array for json_each, and scans the result of group_concat.
type Numbers[T ~int64] []T

// Value implements driver.Valuer.
func (n Numbers[T]) Value() (driver.Value, error) {
	text, err := json.Marshal(append([]T{}, n...))
	return string(text), err
}

// Scan implements sql.Scanner.
func (n *Numbers[T]) Scan(value any) error {
	text, _ := value.(string)
	if text == "" {
		*n = nil
		return nil
	}
	*n = make(Numbers[T], 0, strings.Count(text, ",")+1)
	for digits := range strings.SplitSeq(text, ",") {
		number, err := strconv.ParseInt(digits, 10, 64)
		if err != nil {
			return err
		}
		*n = append(*n, T(number))
	}
	return nil
}

// Among is the SQL that tests for membership in bound Numbers.
const Among = " IN (SELECT value FROM json_each(?))"

// JSON keeps a value in a text column. NULL and empty text read as the zero value.
type JSON[T any] struct{ Data T }

// Value implements driver.Valuer.
func (j JSON[T]) Value() (driver.Value, error) {
	text, err := json.Marshal(j.Data)
	return string(text), err
}

// Scan implements sql.Scanner.
func (j *JSON[T]) Scan(value any) error {
	text, _ := value.(string)
	if text == "" || text == "null" {
		*j = JSON[T]{}
		return nil
	}
	return json.Unmarshal([]byte(text), &j.Data)
}

// Long lists hold many of the values below, which database/sql would otherwise convert by reflection.

// Scan implements sql.Scanner.
func (id *SourceID) Scan(value any) error { return ScanNumber(id, value) }

// Scan implements sql.Scanner.
func (s *Status) Scan(value any) error { return scanText(s, value) }

// Scan implements sql.Scanner.
func (p *Priority) Scan(value any) error { return scanText(p, value) }

// Scan implements sql.Scanner.
func (r *Rating) Scan(value any) error { return scanText(r, value) }

// Scan implements sql.Scanner.
func (k *EventKind) Scan(value any) error { return scanText(k, value) }

func scanText[T ~string](into *T, value any) error {
	text, ok := value.(string)
	if !ok && value != nil {
		return fmt.Errorf("expected text, not %T", value)
	}
	*into = T(text)
	return nil
}
