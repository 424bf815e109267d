package db

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestNoOrderIsWrittenElsewhere(t *testing.T) {
	clause, read := regexp.MustCompile(`(?i)\border\s+by\b`), 0
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		path = filepath.ToSlash(path)
		switch {
		case err != nil:
			return err
		case path == "../cmd/bench", entry.IsDir() && strings.HasPrefix(entry.Name(), ".") && path != "..":
			return filepath.SkipDir
		case !slices.Contains([]string{".go", ".templ", ".sql"}, filepath.Ext(path)), strings.HasSuffix(path, "_test.go"):
			return nil
		}
		source, err := os.ReadFile(path)
		if read++; clause.Match(source) != (path == "../db/orders.go") {
			t.Errorf("%s: orders are defined in db/orders.go, and only there", path)
		}
		return err
	})
	if err != nil || read < 100 {
		t.Fatalf("read %d files: %v", read, err)
	}
}

const tiedRows = 60

// tiedTable makes a table of the columns that an order reads, in which only its last key tells rows
// apart, with two indexes that hand the rows over in different sequences.
func tiedTable(tx *Tx, o Order) error {
	alias := strings.Fields(o.table)[1]
	columnsOf := func(key sortKey) (names []string) {
		for _, match := range regexp.MustCompile(`\b`+alias+`\.(\w+)`).FindAllStringSubmatch(key.expression, -1) {
			names = append(names, match[1])
		}
		return names
	}
	values := map[string]string{}
	for _, key := range o.keys {
		for _, name := range columnsOf(key) {
			if values[name] = "n % 2"; key.nulls != "" {
				values[name] = "nullif(n % 3, 0)"
			}
		}
	}
	values[columnsOf(o.keys[len(o.keys)-1])[0]] = "n * 37 % 61"
	columns := "n, -n AS backward"
	for name, value := range values {
		columns += ", " + value + " AS " + name
	}
	return errors.Join(tx.Exec(`DROP TABLE IF EXISTS tied`), tx.Exec(`CREATE TABLE tied AS WITH RECURSIVE counter(n) AS
		(SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < `+Decimal(tiedRows)+`) SELECT `+columns+` FROM counter`),
		tx.Exec(`CREATE INDEX forward ON tied (n)`), tx.Exec(`CREATE INDEX backward ON tied (backward)`))
}

func pageThrough(t *testing.T, tx *Tx, o Order, plan string) (sequence []int64) {
	from := Where(`FROM tied ` + strings.Fields(o.table)[1] + plan)
	for page := PageOf(1, 7); page.Offset() < tiedRows; page.Number++ {
		rows, _, err := ReadPage[int64](tx.Conn, List{ID: "n", Order: o, Head: from, Whole: from}, page, 0)
		if err != nil {
			t.Fatal(o.sql, err)
		}
		sequence = append(sequence, rows...)
	}
	return sequence
}

func TestEveryOrderPagesAlikeUnderTwoPlans(t *testing.T) {
	const forward, backward = ` INDEXED BY forward WHERE n > 0`, ` INDEXED BY backward WHERE backward < 0`
	d, err := Open(context.Background(), t.TempDir(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer d.Close()
	err = d.Write(context.Background(), func(tx *Tx) error {
		for _, defined := range orders {
			if table := strings.Fields(defined.table); table[0] != "json_each" {
				if _, err := All[int](tx.Conn, `SELECT 1 FROM `+defined.table+defined.sql); err != nil {
					t.Errorf("%s does not fit the schema: %v", defined.sql, err)
				}
			}
			if err := tiedTable(tx, defined); err != nil {
				return err
			}
			for _, o := range []Order{defined, defined.Reversed()} {
				first := pageThrough(t, tx, o, forward)
				distinct := len(slices.Compact(slices.Sorted(slices.Values(first))))
				if !slices.Equal(first, pageThrough(t, tx, o, backward)) || distinct != tiedRows {
					t.Errorf("%s depends on the plan", o.sql)
				}
				backwards := pageThrough(t, tx, o.mirrored(), forward)
				if slices.Reverse(backwards); !slices.Equal(first, backwards) {
					t.Errorf("%s differs when read from its end", o.sql)
				}
				// The control: without its last key it must depend on the plan, or nothing has been shown.
				loose := Order{table: o.table}
				if len(o.keys) > 1 {
					loose = sortedBy(o.table, o.keys[:len(o.keys)-1])
				}
				if slices.Equal(pageThrough(t, tx, loose, forward), pageThrough(t, tx, loose, backward)) {
					t.Errorf("%s is the same without its last key", o.sql)
				}
			}
		}
		return nil
	})
	if err != nil || len(orders) < 30 {
		t.Fatal(len(orders), err)
	}
}

func TestDeepPagesFollowOnFromShallowOnes(t *testing.T) {
	const rows = 3*shallow + 7
	d, err := Open(context.Background(), t.TempDir(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer d.Close()
	from := Where(`FROM (WITH RECURSIVE counter(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM counter WHERE id < ?)
		SELECT id FROM counter) t`, rows)
	list := List{ID: "t.id", Order: OrderTasksOldest, Head: from, Whole: from}
	next := int64(1)
	for number := 1; number <= 9; number++ { // the last is past the end
		ids, page, err := ReadPage[int64](d.Read(context.Background()), list, PageOf(number, 400), 400)
		if number == 9 {
			next = 7*400 + 1
		}
		wrongPage := page.Number != min(number, 8) || !page.More && page.Total != rows
		if err != nil || ids[0] != next || !slices.IsSorted(ids) || wrongPage {
			t.Fatal(number, ids[0], page, err)
		}
		next = ids[len(ids)-1] + 1
	}
	if next != rows+1 {
		t.Fatal("the pages end at", next-1)
	}
}
