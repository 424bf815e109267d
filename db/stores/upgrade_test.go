package stores_test

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jmoiron/sqlx"
	"github.com/pressly/goose/v3"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
	"tasuki/db/backup"
	. "tasuki/db/dbtest"
	"tasuki/db/imports"
	"tasuki/db/ledger"
	"tasuki/db/routines"
	"tasuki/db/search"
	"tasuki/db/stores"
	"tasuki/db/tasks"
	"tasuki/db/workday"
	"tasuki/migrations"
)

// format3 is a data folder restored from a backup that the first release made. It has rows in every table,
// every status, and IDs that were given out and then deleted.
func format3(t *testing.T) string {
	folder := t.TempDir()
	Equal(t, Get(backup.Restore(t.Context(), "testdata/format-3.zip", folder, io.Discard)).Must(t), nil)
	return folder
}

// connect opens a folder's database as any other program would.
func connect(t *testing.T, folder, options string) *sqlx.DB {
	d := sqlx.MustOpen(db.DriverName, filepath.Join(folder, db.FileName)+"?"+options)
	t.Cleanup(func() { OK(t, d.Close()) })
	return d
}

// contents is all that a folder holds, by "table.column" or by a file's path.
type contents map[string][]string

func contentsOf(t *testing.T, folder string) contents {
	d, all := connect(t, folder, "mode=ro"), contents{}
	defer func() { OK(t, d.Close()) }() // an open connection would prevent an upgrade
	var columns []struct{ Owner, Name, Keys string }
	OK(t, d.Select(&columns, `SELECT s.name AS owner, c.name,
		(SELECT group_concat(name) FROM pragma_table_info(s.name) WHERE pk) AS keys
		FROM sqlite_schema s, pragma_table_xinfo(s.name) c WHERE s.type = 'table' AND s.name <> 'sqlite_sequence'`))
	for _, c := range columns {
		var values []string
		OK(t, d.Select(&values, fmt.Sprintf(`SELECT concat_ws(' ', %[1]s, quote(%[2]q)) FROM %[3]s ORDER BY %[1]s`,
			c.Keys, c.Name, c.Owner)))
		all[c.Owner+"."+c.Name] = values
	}
	var sequences []struct{ Name, Seq string }
	OK(t, d.Select(&sequences, `SELECT name, seq FROM sqlite_sequence`))
	for _, s := range sequences {
		all[s.Name+" sequence"] = []string{s.Seq}
	}
	for _, path := range Get(fs.Glob(os.DirFS(folder), "attachments/*")).Must(t) {
		all[path] = []string{string(Get(os.ReadFile(filepath.Join(folder, path))).Must(t))}
	}
	return all
}

var renamed = strings.NewReplacer("tasks.rank", "tasks.sort_key", "templates", "forms")

// bookkeeping is what an upgrade may add to: its own record, and what search makes of the other columns.
// Fingerprints move to a table of their own, and recurrences mark anew what they owe. Each has its own test.
var bookkeeping = regexp.MustCompile(
	`^(goose_|tasks\.(sieve|fingerprint)|task_texts\.folded_notes|recurrences\.made_through)`)

// lost names all that is not, after an upgrade, as it was before.
func lost(before, after contents) (names []string) {
	for name, values := range before {
		if !bookkeeping.MatchString(name) && !slices.Equal(values, after[renamed.Replace(name)]) {
			names = append(names, name)
		}
	}
	return names
}

func TestAFormat3OfficeIsUpgradedWhole(t *testing.T) {
	folder := format3(t)
	before := contentsOf(t, folder)
	for name, values := range before {
		if len(values) == 0 {
			t.Error("the sample has nothing in", name)
		}
	}
	Open(t, folder)
	// A source that went by its whole address goes by its host. The address itself stays.
	for i, title := range before["sources.title"] {
		before["sources.title"][i] = regexp.MustCompile(`https://([^/]*)/[^']*`).ReplaceAllString(title, "$1")
	}
	for i, labels := range before["tasks.labels"] {
		before["tasks.labels"][i] = strings.ReplaceAll(labels, ",", "\n")
	}
	Equal(t, lost(before, contentsOf(t, folder)), nil)
	Equal(t, Get(backup.Check(t.Context(), folder, io.Discard)).Must(t), nil)
}

// This is the control: it shows that the upgrade really rebuilds tasks, and that the comparison would notice.
func TestWithForeignKeysOnTheSameUpgradeWouldNotBeWhole(t *testing.T) {
	upgrade := func(folder string) error {
		d := connect(t, folder, "_foreign_keys=on")
		_, err := Get(goose.NewProvider(goose.DialectSQLite3, d.DB, migrations.Files)).Must(t).Up(t.Context())
		return err
	}
	folder := format3(t)
	if err := upgrade(folder); err == nil || !strings.Contains(err.Error(), "FOREIGN KEY") {
		t.Fatal("the upgrade gave", err)
	}

	// Where no reference stands in its way, dropping the old table empties its children without a word.
	d := connect(t, folder, "")
	d.MustExec(`DELETE FROM attachments`)
	before := contentsOf(t, folder)
	connect(t, folder, "_foreign_keys=on").MustExec(`DROP TABLE tasks`)
	Equal(t, slices.Contains(lost(before, contentsOf(t, folder)), "task_texts.body"), true)
}

func TestAnUpgradedOfficeHasTheSchemaOfANewOne(t *testing.T) {
	schema := func(o *Office) []string {
		const query = `SELECT coalesce(sql, name) FROM sqlite_schema ORDER BY name`
		return Get(db.All[string](o.DB.Read(o.Ctx), query)).Must(t)
	}
	Equal(t, schema(Open(t, format3(t))), schema(Open(t, t.TempDir())))
}

func TestAnUpgradeStoresWhatTheRulesWouldWorkOut(t *testing.T) {
	o := Open(t, format3(t))
	visited := 0
	queries := o.Queries(func() {
		OK(t, tasks.Write(o.Ctx, o.Org, access.Operator, func(w tasks.Work) error {
			return w.ChangeEach(db.Where("1"), func(tasks.Work, *tasks.Task) (activity.Event, error) {
				visited++
				return activity.Event{}, nil
			})
		}))
	})
	for _, query := range queries {
		if strings.HasPrefix(query.SQL, "UPDATE") {
			t.Error("saving a task unchanged ran", query)
		}
	}
	Equal(t, visited, 35)
}

func TestNoIDIsUsedAgainAfterAnUpgrade(t *testing.T) {
	o := Open(t, format3(t))
	Equal(t, Get(db.One[int](o.DB.Read(o.Ctx), `SELECT max(id) FROM tasks`)).Must(t), 35)
	Equal(t, o.Add(t, Clerk, "次"), 100_039) // an import of three was undone, and a restore skips 100,000
}

// withNext is the migrations and one more.
func withNext(t *testing.T, statements string) db.Options {
	files := fstest.MapFS{}
	for _, name := range Get(fs.Glob(migrations.Files, "*.sql")).Must(t) {
		files[name] = &fstest.MapFile{Data: Get(migrations.Files.ReadFile(name)).Must(t)}
	}
	files[fmt.Sprintf("%04d_next.sql", len(files)+1)] = &fstest.MapFile{Data: []byte("-- +goose Up\n" + statements)}
	return db.Options{Migrations: files}
}

func TestAnUpgradeThatFailsHalfwayLeavesTheFolderAsItWas(t *testing.T) {
	for name, statements := range map[string]string{
		"a statement fails":    `DELETE FROM events; SELECT * FROM nowhere;`,
		"references are wrong": `DELETE FROM tasks WHERE id = 3;`,
	} {
		t.Run(name, func(t *testing.T) {
			folder := format3(t)
			before := contentsOf(t, folder)
			if _, err := stores.Open(t.Context(), folder, withNext(t, statements)); err == nil {
				t.Fatal("it opened")
			}
			Equal(t, contentsOf(t, folder), before)
			Equal(t, Get(filepath.Glob(filepath.Join(folder, backup.Folder, "*"))).Must(t), nil)
		})
	}
}

func TestAnEnumerationGainsAValueWithoutARebuild(t *testing.T) {
	o := New(t)
	o.Add(t, Clerk, "棚卸し")
	const rootPage, use = `SELECT rootpage FROM sqlite_schema WHERE name = 'tasks'`, `UPDATE tasks SET priority = ?`
	before := Get(db.One[int](o.DB.Read(o.Ctx), rootPage)).Must(t)
	OK(t, o.Close())
	d := Get(db.Open(o.Ctx, o.DB.Dir, withNext(t, `ALTER TABLE tasks DROP CONSTRAINT known_priority;
		ALTER TABLE tasks ADD CONSTRAINT known_priority CHECK (priority IN ('normal', 'someday'));`))).Must(t)
	defer d.Close()
	Equal(t, Get(db.One[int](d.Read(o.Ctx), rootPage)).Must(t), before)
	for priority, allowed := range map[string]bool{"someday": true, "never": false} {
		err := d.Write(o.Ctx, func(tx *db.Tx) error { return tx.Exec(use, priority) })
		Equal(t, err == nil, allowed)
	}
}

func TestAnUpgradedOfficesPastWorksByTodaysRules(t *testing.T) {
	o := Open(t, format3(t))
	only := func(query string) db.TaskID {
		hits, _, err := o.Search.Tasks(o.Ctx, o.As(Seller), query, search.TaskFilter{}, 1)
		OK(t, err)
		Equal(t, len(hits), 1)
		return hits[0].ID
	}
	Equal(t, only("確認をお願い 備品"), 3)
	Equal(t, only("GA-11 手配"), only("情しすの担当"))

	parent := only("中止した準備")
	Refused(t, o.Try(Seller, parent, tasks.Step{Verb: tasks.Delete}), "error.forbidden")
	o.Do(t, Seller, parent, tasks.Reopen)
	o.Do(t, Clerk, parent, tasks.Accept)
	// One was finished, one went with it, and one had been withdrawn before.
	Equal(t, o.Task(t, Clerk, parent).Children, tasks.Children{Total: 2, Done: 1, Unstarted: 1})
}

func TestAFormat3OfficesTemplatesAreFormsAndItsDraftsCanBeSent(t *testing.T) {
	folder := format3(t)
	var titles []string
	var drafts []struct {
		ID db.TaskID
		By db.PersonID     `db:"creator_id"`
		To db.DepartmentID `db:"addressee_id"`
	}
	old := connect(t, folder, "mode=ro")
	OK(t, old.Select(&titles, `SELECT title FROM templates ORDER BY title, id`))
	OK(t, old.Select(&drafts, `SELECT id, creator_id, addressee_id FROM tasks
		WHERE status = 'draft' AND deleted_at IS NULL`))
	OK(t, old.Close())
	Equal(t, len(titles) > 0 && len(drafts) > 0, true)

	o := Open(t, folder)
	var published []string
	for _, form := range Get(o.Forms.Published(o.Ctx, 0)).Must(t) {
		published = append(published, form.Title)
		id := o.Fill(t, Seller, form.ID)
		o.Do(t, Seller, id, tasks.Submit)
		sent := o.Task(t, Seller, id)
		Equal(t, []any{sent.Department, sent.Title, sent.Body}, []any{form.Department, form.Title, form.Body})
	}
	Equal(t, published, titles)
	for _, draft := range drafts {
		o.Do(t, draft.By, draft.ID, tasks.Submit)
		sent := o.Task(t, draft.By, draft.ID)
		Equal(t, []any{sent.Status, sent.Department, sent.Number != ""}, []any{db.StatusInbox, draft.To, true})
	}
}

func TestALostAttachmentDoesNotPreventAnUpgrade(t *testing.T) {
	folder := format3(t)
	OK(t, os.RemoveAll(filepath.Join(folder, tasks.AttachmentFolder)))
	o := Open(t, folder)
	attached := Get(db.All[db.AttachmentID](o.DB.Read(o.Ctx), `SELECT id FROM attachments WHERE removed_at IS NULL`))
	Equal(t, Get(o.Tasks.LostFiles(o.Ctx, access.Operator)).Must(t), attached.Must(t))
	archive := Get(filepath.Glob(filepath.Join(folder, backup.Folder, "*"))).Must(t)[0]
	Equal(t, len(Get(backup.Restore(o.Ctx, archive, t.TempDir(), io.Discard)).Must(t)) > 0, true)
}

func TestRowsThatTheFirstReleaseImportedAreRecognisedAndUpdated(t *testing.T) {
	o := Open(t, format3(t))
	row := func(number, title string, fingerprint int64) ledger.Entry {
		return ledger.Entry{
			Number: number, Title: title, Status: db.StatusDoing, Priority: db.PriorityNormal, AskedOn: 20261201,
			Origin: ledger.Origin{Fingerprint: fingerprint, Reading: 1},
		}
	}
	rows := []ledger.Entry{row("", "", 1), row("2", "改題", 12), row("", "旧台帳 3", 13)}
	job := Get(o.Imports.Import(o.Ctx, o.As(Clerk), imports.Import{Department: GA}, rows, func(int) {})).Must(t)
	Equal(t, [2]int{job.Added, job.Updated}, [2]int{0, 2})
	Equal(t, [2]string{o.Task(t, Clerk, 32).Title, o.Task(t, Clerk, 33).Title}, [2]string{"旧台帳 1", "改題"})
}

func TestEarlierLabelsStayApartAndANewOneKeepsItsFigure(t *testing.T) {
	folder := format3(t)
	d := connect(t, folder, "")
	d.MustExec(`UPDATE tasks SET labels = '3,100周年'`)
	OK(t, d.Close())
	o := Open(t, folder)
	var task tasks.Task
	task.Row = Get(db.One[tasks.Row](o.DB.Read(o.Ctx),
		`SELECT `+tasks.RowColumns+` FROM tasks t WHERE t.status = 'todo' AND t.assignee_id IS NOT NULL`)).Must(t)
	Equal(t, task.Labels.List(), []string{"3", "100周年"})
	OK(t, o.Edit(t, task.Assignee, task.ID, db.FieldLabels, task.Value(db.FieldLabels)+",1,000円"))
	Equal(t, o.Task(t, task.Assignee, task.ID).Labels.List(), []string{"3", "100周年", "1,000円"})
}

func TestAnUpgradedRecurrenceOwesWhatItDidWhereverADayOffMovesIt(t *testing.T) {
	cases := []struct {
		cadence     db.Cadence
		day         int
		madeThrough workday.Date
		next        workday.Date
	}{
		{db.CadenceMonthly, 14, 20270212, 20270212},         // set on the Friday before its Sunday
		{db.CadenceMonthly, 22, 20270320, 20270319},         // its Monday is a public holiday
		{db.CadenceMonthly, 25, 20270210, 20270225},         // nothing moves it
		{db.CadenceMonthly, 10, 20270210, 20270310},         // set on its day, which is too late
		{db.CadenceMonthly, 31, 20270228, 20270331},         // February has its task
		{db.CadenceWeekly, 4, 20270210, 20270210},           // its Thursday is a public holiday
		{db.CadenceWeekly, 3, 20270210, 20270217},           // this week has its task
		{db.CadenceWeekly, 0, 20270213, 20270212},           // set on the Saturday before its Sunday
		{db.CadenceLastBusinessDay, 1, 20270629, 20270629},  // the 30th becomes a holiday below
		{db.CadenceLastBusinessDay, 1, 20270227, 20270331},  // set after February's
		{db.CadenceFirstBusinessDay, 1, 20270504, 20270506}, // set in Golden Week
		{db.CadenceFirstBusinessDay, 1, 20270202, 20270301}, // set after February's
	}
	folder := format3(t)
	d := connect(t, folder, "")
	// Each has made tasks before, as one has whose schedule was changed.
	d.MustExec(`UPDATE events SET actor_id = NULL WHERE kind = 'created'`)
	d.MustExec(`DELETE FROM recurrences`)
	for _, c := range cases {
		d.MustExec(`INSERT INTO recurrences
			(department_id, creator_id, title, body, lead_days, confidential, cadence, day, made_through)
			SELECT t.department_id, t.creator_id, t.title, '', 0, 0, ?, ?, ?
			FROM tasks t JOIN events e ON e.task_id = t.id WHERE e.kind = 'created' LIMIT 1`,
			c.cadence, c.day, c.madeThrough)
	}
	OK(t, d.Close())

	o := Open(t, folder)
	OK(t, o.Org.AddHolidays(o.Ctx, access.Operator, 20270630, 0, "創立記念日"))
	upgraded := Get(db.All[routines.Recurrence](o.DB.Read(o.Ctx), `SELECT * FROM recurrences ORDER BY id`)).Must(t)
	Equal(t, len(upgraded), len(cases))
	for i, c := range cases {
		if next := upgraded[i].Next(o.Dir().Calendar); next != c.next {
			t.Errorf("%+v comes next on %v", c, next)
		}
	}
}
