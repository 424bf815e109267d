package backup_test

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/klauspost/compress/zip"

	"tasuki/db"
	"tasuki/db/backup"
	"tasuki/db/dbtest"
	"tasuki/db/tasks"
)

func contentFor(title string) string { return strings.Repeat(title, 500) }

// addWithFile adds a task, and attaches a file whose content follows from its title.
func addWithFile(o *dbtest.Office, title string) error {
	by := o.As(dbtest.Clerk)
	id, err := o.Tasks.Create(o.Ctx, by, tasks.New{Department: dbtest.GA, Fields: dbtest.FieldsOf(title)})
	if err != nil {
		return err
	}
	return o.Tasks.Attach(o.Ctx, by, id, tasks.Attachment{Name: title}, strings.NewReader(contentFor(title)))
}

func officeWithFile(t *testing.T) *dbtest.Office {
	t.Helper()
	t.Parallel()
	o := dbtest.New(t)
	dbtest.OK(t, addWithFile(o, "見積書"))
	return o
}

func failure(_ backup.Lost, err error) error { return err }

func archiveOf(t *testing.T, o *dbtest.Office) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "office.zip")
	dbtest.Equal(t, dbtest.Get(backup.Write(o.Ctx, o.DB, path, io.Discard)).Must(t), nil)
	return path
}

func restored(t *testing.T, archive string) string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "restored")
	dbtest.Equal(t, dbtest.Get(backup.Restore(t.Context(), archive, folder, io.Discard)).Must(t), nil)
	return folder
}

func column(t *testing.T, d *db.DB, query string, args ...any) []string {
	t.Helper()
	return dbtest.Get(db.All[string](d.Read(t.Context()), query, args...)).Must(t)
}

// rows gives every row of the office's tables as text.
func rows(t *testing.T, d *db.DB) (all []string) {
	t.Helper()
	const tables = `SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> 'sqlite_sequence'`
	for _, table := range column(t, d, tables) {
		values := column(t, d, `SELECT 'quote("' || name || '")' FROM pragma_table_info(?)`, table)
		all = append(all, column(t, d, `SELECT concat_ws(' ', ?, `+strings.Join(values, ", ")+`) FROM `+table, table)...)
	}
	slices.Sort(all)
	return all
}

func names(t *testing.T, folder string) (found []string) {
	t.Helper()
	for _, entry := range dbtest.Get(os.ReadDir(folder)).Must(t) {
		found = append(found, entry.Name())
	}
	return found
}

func TestARestoredFolderHasEveryRowAndIsPrivate(t *testing.T) {
	o := officeWithFile(t)
	o.Ask(t, dbtest.Seller, dbtest.GA, "名刺の発注")
	archive := archiveOf(t, o)
	folder := restored(t, archive)
	dbtest.Equal(t, names(t, filepath.Dir(archive)), []string{"office.zip"})
	dbtest.Equal(t, names(t, folder), []string{"attachments", "tasuki.db"})
	again := dbtest.Open(t, folder)
	dbtest.Equal(t, rows(t, again.DB), rows(t, o.DB))
	dbtest.OK(t, addWithFile(again, "請求書"))

	dbtest.OK(t, again.Backups.Daily(o.Ctx, 20270112, 1))
	for _, root := range []string{archive, folder} {
		dbtest.OK(t, filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
			if err == nil && info.Mode().Perm()&0o077 != 0 {
				t.Error(path, "has the mode", info.Mode())
			}
			return err
		}))
	}
}

func TestANewTaskDoesNotTakeTheIDOfOneThatARestoreLost(t *testing.T) {
	o := officeWithFile(t)
	archive := archiveOf(t, o)
	lost := o.Add(t, dbtest.Clerk, "給与の相談")
	again := dbtest.Open(t, restored(t, archive))
	dbtest.Equal(t, again.Add(t, dbtest.Clerk, "花の注文") > lost, true)
}

func TestABackupUnderWriteLoadIsWhole(t *testing.T) {
	const writers, mostEach = 4, 500
	o := officeWithFile(t)
	var stop atomic.Bool
	var finished atomic.Int64
	var underWay, stopped sync.WaitGroup
	for writer := range writers {
		underWay.Add(1)
		stopped.Go(func() {
			for i := 0; i < mostEach && !stop.Load(); i++ {
				if err := addWithFile(o, fmt.Sprint("依頼 ", writer, "-", i)); err != nil {
					t.Error(err)
				}
				if finished.Add(1); i == 5 {
					underWay.Done()
				}
			}
		})
	}
	underWay.Wait()
	acknowledged := int(finished.Load())
	archive := archiveOf(t, o)
	stop.Store(true)
	stopped.Wait()

	again := dbtest.Open(t, restored(t, archive))
	files := dbtest.Get(db.All[db.AttachmentID](again.DB.Read(o.Ctx), `SELECT id FROM attachments`)).Must(t)
	if len(files) <= acknowledged {
		t.Fatal("the backup has", len(files), "files, but more than", acknowledged, "were there before it")
	}
	for _, id := range files {
		attachment, file, err := again.Tasks.Open(o.Ctx, o.As(dbtest.Clerk), id)
		dbtest.OK(t, err)
		dbtest.Equal(t, string(dbtest.Get(io.ReadAll(file)).Must(t)), contentFor(attachment.Name))
		file.Close()
		dbtest.Equal(t, again.Task(t, dbtest.Clerk, attachment.Task), o.Task(t, dbtest.Clerk, attachment.Task))
	}
}

// repacked is a sound zip with the entries of another that a function keeps, and perhaps one more.
func repacked(t *testing.T, whole []byte, keep func(name string) bool, more string) []byte {
	t.Helper()
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, entry := range dbtest.Get(zip.NewReader(bytes.NewReader(whole), int64(len(whole)))).Must(t).File {
		if keep(entry.Name) {
			dbtest.OK(t, w.Copy(entry))
		}
	}
	if more != "" {
		dbtest.Get(w.Create(more)).Must(t)
	}
	dbtest.OK(t, w.Close())
	return out.Bytes()
}

func TestADamagedArchiveIsRefusedAndLeavesNothing(t *testing.T) {
	whole := dbtest.Get(os.ReadFile(archiveOf(t, officeWithFile(t)))).Must(t)
	flipped := func(at int) []byte {
		changed := bytes.Clone(whole)
		changed[at] ^= 1
		return changed
	}
	isFile := func(name string) bool { return name != db.FileName }
	for name, content := range map[string][]byte{
		"empty":               nil,
		"half":                whole[:len(whole)/2],
		"one byte short":      whole[:len(whole)-1],
		"a bit in the rows":   flipped(1000),
		"without a database":  repacked(t, whole, isFile, ""),
		"an empty database":   repacked(t, whole, isFile, db.FileName),
		"a name that climbs":  repacked(t, whole, func(string) bool { return true }, "attachments/../../../outside"),
		"a name that repeats": repacked(t, whole, func(string) bool { return true }, db.FileName),
	} {
		t.Run(name, func(t *testing.T) {
			archive, parent := filepath.Join(t.TempDir(), "damaged.zip"), t.TempDir()
			folder := filepath.Join(parent, "data")
			dbtest.OK(t, os.Mkdir(folder, db.PrivateFolder))
			dbtest.OK(t, os.WriteFile(archive, content, db.PrivateFile))
			_, err := backup.Restore(t.Context(), archive, folder, io.Discard)
			dbtest.Refused(t, err, "error.backup_damaged")
			dbtest.Equal(t, append(names(t, parent), names(t, folder)...), []string{"data"})
		})
	}
}

func TestNeitherBackupNorRestoreOverwrites(t *testing.T) {
	o := officeWithFile(t)
	archive := archiveOf(t, o)
	o.Add(t, dbtest.Clerk, "あとから")
	content, before := dbtest.Get(os.ReadFile(archive)).Must(t), rows(t, o.DB)
	dbtest.Refused(t, failure(backup.Write(o.Ctx, o.DB, archive, io.Discard)), "error.backup_exists")
	dbtest.Refused(t, failure(backup.Restore(o.Ctx, archive, o.DB.Dir, io.Discard)), "error.not_empty")
	dbtest.Equal(t, dbtest.Get(os.ReadFile(archive)).Must(t), content)
	dbtest.Equal(t, rows(t, o.DB), before)
}
