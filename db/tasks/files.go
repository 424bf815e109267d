package tasks

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"tasuki/db"
)

// AttachmentFolder is where attachments are kept in the data folder.
const AttachmentFolder = "attachments"

func (s *Store) pathOf(file string) string { return filepath.Join(s.db.Dir, AttachmentFolder, file) }

// Receive streams a file to disk, where it waits to be added to a task or to be discarded.
func (s *Store) Receive(a Attachment, content io.Reader) (_ Attachment, err error) {
	if a.Name, err = db.Line("file.name", a.Name[strings.LastIndexAny(a.Name, `/\`)+1:], db.MaxFileName); err != nil {
		return a, err
	}
	a.File = newFileName()
	err = s.store(&a, content, s.MaxAttachmentBytes)
	if err != nil {
		s.discard(a)
	}
	return a, db.Translate(err)
}

func newFileName() string { return strings.ToLower(rand.Text()) }

// store makes the file durable before any row refers to it.
func (s *Store) store(a *Attachment, content io.Reader, most int64) error {
	if err := os.MkdirAll(s.pathOf(""), db.PrivateFolder); err != nil {
		return err
	}
	file, err := os.OpenFile(s.pathOf(a.File), os.O_WRONLY|os.O_CREATE|os.O_EXCL, db.PrivateFile)
	if err != nil {
		return err
	}
	hash := sha256.New()
	a.Size, err = io.Copy(io.MultiWriter(file, hash), io.LimitReader(content, most+1))
	a.SHA256 = hash.Sum(nil)
	if err == nil && a.Size > most {
		err = db.TooLarge("error.file_too_large", a.Name, db.Decimal(most>>20))
	}
	if err != nil {
		return errors.Join(err, file.Close())
	}
	return db.Persist(file)
}

// DiscardUnused deletes those of some received files that no task has taken.
func (s *Store) DiscardUnused(ctx context.Context, received []Attachment) {
	for _, a := range received {
		used, err := s.isUsed(context.WithoutCancel(ctx), a.File)
		if err == nil && !used {
			s.discard(a)
		}
	}
}

func (s *Store) discard(a Attachment) {
	_ = os.Remove(s.pathOf(a.File)) // it may never have been made; the sweep gets any other
}

func (s *Store) isUsed(ctx context.Context, file string) (bool, error) {
	return db.One[bool](s.db.Read(ctx), `SELECT count(*) FROM attachments WHERE file = ?`, file)
}

// SweepFiles deletes attachments that were removed long ago, and what a crash left of an upload.
func (s *Store) SweepFiles(ctx context.Context, now time.Time) error {
	old := now.Add(-RemovedFileLifetime)
	err := s.db.Write(ctx, func(tx *db.Tx) error {
		return tx.Exec(`DELETE FROM attachments WHERE removed_at < ?`, db.At(old))
	})
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(s.pathOf(""))
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		known, err := s.isUsed(ctx, entry.Name())
		if err != nil {
			return err
		}
		if info, err := entry.Info(); !known && err == nil && info.ModTime().Before(old) {
			if err := os.Remove(s.pathOf(entry.Name())); err != nil {
				return err
			}
		}
	}
	return err
}
