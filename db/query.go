package db

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"
	"syscall"

	"github.com/jmoiron/sqlx"
	"github.com/mattn/go-sqlite3"

	"tasuki/db/fold"
)

// Args are the values bound to a query.
type Args []any

// Conn runs queries, on the readers or inside a transaction.
type Conn struct {
	ctx     context.Context
	queryer sqlx.QueryerContext
	trace   func(string, Args)
}

// Read queries the read-only pool. Queries are short, and watching for cancellation would
// cost each of them more than it could save.
func (d *DB) Read(ctx context.Context) Conn {
	return Conn{context.WithoutCancel(ctx), d.readers, d.options.Trace}
}

// ready gives a query as it is run. SQLite plans a statement afresh for each value of a bare
// parameter in a LIMIT or a LIKE, and for each 0 or 1 in a comparison, which costs more than most
// of these queries do. A unary plus hides the value from the planner, and changes nothing else.
func (c Conn) ready(query string, args Args) string {
	query = strings.ReplaceAll(query, "?", "+?")
	if c.trace != nil {
		c.trace(query, args)
	}
	return query
}

// One reads the first row. It returns ErrNotFound where there is none.
func One[T any](c Conn, query string, args ...any) (T, error) {
	var row T
	err := sqlx.GetContext(c.ctx, c.queryer, &row, c.ready(query, args), args...)
	return row, Translate(err)
}

// Optional reads the first row, or gives the zero value where there is none.
func Optional[T any](c Conn, query string, args ...any) (T, error) {
	row, err := One[T](c, query, args...)
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return row, err
}

// All reads every row.
func All[T any](c Conn, query string, args ...any) ([]T, error) {
	return Into[T](nil, c, query, args...)
}

// Into is All for a caller that knows how many rows to make room for.
func Into[T any](rows []T, c Conn, query string, args ...any) ([]T, error) {
	err := sqlx.SelectContext(c.ctx, c.queryer, &rows, c.ready(query, args), args...)
	return rows, Translate(err)
}

// Translate turns a missing row, a full disk and a damaged database into refusals, and leaves other errors alone.
func Translate(err error) error {
	if err == nil {
		return nil
	}
	failure, _ := errors.AsType[sqlite3.Error](err)
	errno, _ := errors.AsType[syscall.Errno](err)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return ErrNotFound
	case failure.Code == sqlite3.ErrFull, slices.Contains(noSpace, cmp.Or(failure.SystemErrno, errno)):
		return ErrDiskFull
	case failure.Code == sqlite3.ErrNotADB, failure.Code == sqlite3.ErrCorrupt:
		return Refuse(FaultBroken, "error.database_damaged", failure.Error())
	}
	return err
}

// Clause is a piece of SQL together with the values that it binds.
type Clause struct {
	SQL  string
	Args Args
}

// Where starts a condition.
func Where(sql string, args ...any) Clause { return Clause{sql, args} }

// And narrows a condition.
func (c Clause) And(sql string, args ...any) Clause { return c.Then(" AND "+sql, args...) }

// AndClause narrows a condition by another.
func (c Clause) AndClause(other Clause) Clause { return c.And(other.SQL, other.Args...) }

// Or is the condition that at least one of some conditions holds.
func Or(conditions ...Clause) Clause {
	either := Where("(0")
	for _, condition := range conditions {
		either = either.Then(" OR "+condition.SQL, condition.Args...)
	}
	return either.Then(")")
}

// AndIf narrows a condition by a filter that may be unset.
func (c Clause) AndIf(set bool, sql string, args ...any) Clause {
	if !set {
		return c
	}
	return c.And(sql, args...)
}

// Then appends SQL and its values.
func (c Clause) Then(sql string, args ...any) Clause {
	return Clause{c.SQL + sql, append(c.Args[:len(c.Args):len(c.Args)], args...)}
}

// ThenClause appends another piece of SQL.
func (c Clause) ThenClause(other Clause) Clause { return c.Then(other.SQL, other.Args...) }

// In is the condition that a column holds one of a few values.
func In[T any](column string, values ...T) Clause {
	args := make(Args, len(values))
	for i, value := range values {
		args[i] = value
	}
	return Clause{column + " IN (" + Marks(len(values)) + ")", args}
}

// HasStatus is the condition that "tasks t" has one of some statuses. They are written into the
// query, where the planner can see them.
func HasStatus(statuses ...Status) string { return "t.status IN " + statusList(statuses) }

// LacksStatus is the opposite of HasStatus.
func LacksStatus(statuses ...Status) string { return "t.status NOT IN " + statusList(statuses) }

func statusList(statuses []Status) string {
	quoted := make([]string, len(statuses))
	for i, status := range statuses {
		quoted[i] = "'" + strings.ReplaceAll(string(status), "'", "''") + "'"
	}
	return "(" + strings.Join(quoted, ", ") + ")"
}

// Marks is a list of n placeholders.
func Marks(n int) string { return strings.TrimSuffix(strings.Repeat("?,", n), ",") }

// Limit bounds a query by a bound count.
const Limit = " LIMIT ?"

// Like is the SQL that tests a column against a bound Containing.
const Like = ` LIKE ? ESCAPE '\'`

var likeEscaper = strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)

// Containing is the pattern for text that contains a word, in which no character is special.
func Containing(word string) string { return "%" + likeEscaper.Replace(word) + "%" }

// SieveHas is the condition that a row of that alias could have every word: its sieve lacks none of their bits.
func SieveHas(alias string, words ...string) Clause {
	passes := Where("1")
	for i, bits := range fold.SieveOf(words...) {
		passes = passes.AndIf(bits != 0, "~"+alias+".sieve"+Decimal(i)+" & ? = 0", bits)
	}
	return passes
}
