package backup

import (
	"context"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/klauspost/compress/zip"

	"tasuki/db"
	"tasuki/db/tasks"
)

// Restore unpacks an archive into a folder that is empty or missing, and that no server is using.
// Nothing appears there unless the database has passed Check.
func Restore(ctx context.Context, source, dir string, progress io.Writer) (Lost, error) {
	if _, err := os.Stat(source); err != nil {
		return nil, err
	}
	lock, err := db.Lock(dir)
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	if err := RequireEmpty(dir); err != nil {
		return nil, err
	}
	scratch, err := makeScratch(dir)
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	if err := unpack(ctx, source, scratch, progress); err != nil {
		return nil, err
	}
	lost, err := Check(ctx, scratch, io.Discard)
	if refusal, ok := errors.AsType[*db.Error](err); ok && refusal.Key != "error.newer_database" {
		return nil, damaged(source) // the refusal would name a scratch folder, and advise a restore
	}
	if err != nil {
		return nil, err
	}
	if err := skipLostIDs(ctx, scratch); err != nil {
		return nil, err
	}
	// The database comes last, so that an interrupted restore cannot be mistaken for a whole one.
	for _, name := range []string{tasks.AttachmentFolder, db.FileName} {
		if err := os.Rename(filepath.Join(scratch, name), filepath.Join(dir, name)); err != nil {
			return nil, err
		}
	}
	return lost, db.SyncFolder(dir)
}

// skippedIDs is more tasks than an office makes between a backup and its restore.
const skippedIDs = 100_000

// skipLostIDs keeps new tasks from taking the IDs of those made after the backup. Links in mail, open pages and
// unsent comments still name those, and must not reach some other task.
func skipLostIDs(ctx context.Context, dir string) error {
	d, err := db.Connect(dir, db.Options{})
	if err != nil {
		return err
	}
	return errors.Join(d.SkipIDs(ctx, "tasks", skippedIDs), d.Close())
}

func damaged(archive string) error { return db.Invalid("error.backup_damaged", archive) }

// RequireEmpty refuses a folder that has anything in it.
func RequireEmpty(dir string) error {
	entries, err := os.ReadDir(dir)
	if slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name() != db.LockName }) {
		return db.Invalid("error.not_empty", dir)
	}
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	return err
}

func unpack(ctx context.Context, source, dir string, progress io.Writer) error {
	archive, err := zip.OpenReader(source)
	if err != nil {
		return damaged(source)
	}
	defer archive.Close()
	if err := db.MakeFolder(filepath.Join(dir, tasks.AttachmentFolder)); err != nil {
		return err
	}
	for _, entry := range archive.File {
		isAttachment := path.Dir(entry.Name) == tasks.AttachmentFolder && filepath.IsLocal(entry.Name)
		if !isAttachment && entry.Name != db.FileName {
			return damaged(source)
		}
		target := filepath.Join(dir, entry.Name)
		err := unpackEntry(entry, target, progress)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, os.ErrExist): // the archive names a file twice
			return damaged(source)
		case concerns(err, target):
			return db.Translate(err)
		case err != nil && !isAttachment: // an attachment that cannot be read is left for Check to name
			return damaged(source)
		}
	}
	return nil
}

func unpackEntry(entry *zip.File, target string, progress io.Writer) error {
	content, err := entry.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	file, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, db.PrivateFile)
	if err != nil {
		return err
	}
	_, err = io.Copy(io.MultiWriter(file, progress), content)
	return errors.Join(err, db.Persist(file))
}
