// Package sheets keeps an uploaded sheet until it is imported, previews it, and starts exports.
package sheets

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/a-h/templ"

	"tasuki/db"
	"tasuki/handlers/respond"
	"tasuki/handlers/sheet"
	"tasuki/views/link"
	"tasuki/views/sheetpage"
)

const (
	uploadLifetime = 24 * time.Hour
	nameSuffix     = ".name"
)

// Uploads keeps a sheet between its upload and its import, for its uploader alone.
type Uploads struct {
	folder  string
	reading *turns
}

// NewUploads keeps uploads in a data folder.
func NewUploads(dir string) *Uploads {
	return &Uploads{filepath.Join(dir, "uploads"), &turns{byPerson: map[db.PersonID]chan struct{}{}}}
}

func (u *Uploads) path(x *respond.Exchange, token string) string {
	return filepath.Join(u.folder, db.Decimal(x.By.ID)+"-"+token)
}

// Receive keeps the request's file or, without one, its pasted cells, and leads to the preview below an address.
// The request's query becomes the preview's first choices.
func (u *Uploads) Receive(x *respond.Exchange, address string) error {
	if x.R.ContentLength > sheet.MaxBytes+respond.MaxFormBytes {
		return sheet.ErrTooBig
	}
	if err := os.MkdirAll(u.folder, db.PrivateFolder); err != nil {
		return db.Translate(err)
	}
	token := rand.Text()
	var size int64
	err := x.Parts(func(part respond.Part) (err error) {
		if size == 0 {
			size, err = u.write(u.path(x, token), cmp.Or(part.FileName(), x.T("import.pasted")), part)
		}
		return err
	})
	switch {
	case err == nil && size == 0:
		err = respond.ErrNoFile
	case err == nil && size > sheet.MaxBytes:
		err = sheet.ErrTooBig
	case err == nil:
		return x.Redirect(link.To(address+"/"+token, x.R.URL.Query()))
	}
	u.Remove(x, token)
	return db.Translate(err)
}

func (u *Uploads) write(path, name string, content io.Reader) (int64, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, db.PrivateFile)
	if err != nil {
		return 0, err
	}
	size, err := io.Copy(file, io.LimitReader(content, sheet.MaxBytes+1))
	return size, errors.Join(err, file.Close(), os.WriteFile(path+nameSuffix, []byte(name), db.PrivateFile))
}

// Remove removes an upload. What it cannot remove is left to Sweep.
func (u *Uploads) Remove(x *respond.Exchange, token string) {
	_ = os.Remove(u.path(x, token))
	_ = os.Remove(u.path(x, token) + nameSuffix)
}

// Upload is a sheet that has been read, with the mapping that the request asks for.
type Upload struct {
	*sheet.Sheet
	kind     sheet.Kind
	FileName string
	Mapping  sheet.Mapping
	// Choices are shown in its preview, and sent with its import.
	Choices templ.Component
	// Readers would come to read confidential rows, and are named in its preview.
	Readers []db.PersonID

	leftOut    sheet.Lines
	forms      *Forms // nil unless it is of tasks
	formChoice string
	unclear    error // why the lines to leave out cannot be read
}

var errUploadGone = db.Refuse(db.FaultNotFound, "error.upload_gone")

// ToImport takes what was opened for an import, which must not go ahead on choices that cannot be read.
func ToImport(up Upload, err error) (Upload, error) { return up, cmp.Or(err, up.unclear) }

// Open reads the upload that the path names.
func (u *Uploads) Open(x *respond.Exchange, kind sheet.Kind) (Upload, error) {
	up, err := u.read(x, kind)
	if err == nil {
		up.Mapping, err = up.typedMapping(x)
	}
	return up, err
}

func (u *Uploads) read(x *respond.Exchange, kind sheet.Kind) (up Upload, err error) {
	token := x.R.PathValue("upload")
	name, err := os.ReadFile(u.path(x, token) + nameSuffix)
	if err != nil || token != filepath.Base(token) {
		return up, errUploadGone
	}
	file, err := os.Open(u.path(x, token))
	if err != nil {
		return up, err
	}
	defer file.Close()
	endTurn, err := u.reading.take(x.Context(), x.By.ID)
	if err != nil {
		return up, err
	}
	defer endTurn()
	up.leftOut, up.unclear = sheet.ReadLines(x.Field(sheetpage.LeftOutField))
	headerLine, _ := strconv.Atoi(x.Field(sheetpage.HeaderField)) // without one, it is found
	chosen := sheet.Choices{Sheet: x.Field("sheet"), HeaderLine: headerLine, LeftOut: up.leftOut}
	if up.Sheet, err = sheet.Read(x.Context(), file, kind, chosen); err != nil {
		return up, err
	}
	up.kind = kind
	up.FileName = string(name)
	return up, nil
}

// Sweep removes uploads that were never imported.
func (u *Uploads) Sweep(_ context.Context, now time.Time) error {
	entries, _ := os.ReadDir(u.folder) // there is none before the first upload
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && now.Sub(info.ModTime()).Abs() > uploadLifetime {
			if err := os.Remove(filepath.Join(u.folder, entry.Name())); err != nil {
				return err
			}
		}
	}
	return nil
}
