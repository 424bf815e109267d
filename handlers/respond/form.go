package respond

import (
	"cmp"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"tasuki/db"
	"tasuki/db/fold"
	"tasuki/db/tasks"
	"tasuki/views/ui"
)

// The bounds on a request's body, less its files.
const (
	MaxFormBytes = megabyte
	// MaxQuestionnaireBytes is for one that holds all of a form's questions, or all of their answers. At the limits
	// in db, the builder sends a million characters of choices twice over, at up to 12 bytes each.
	MaxQuestionnaireBytes = 32 * megabyte

	megabyte = 1 << 20
)

func errPast(limit int) error { return db.TooLarge("error.form_too_large", db.Decimal(limit/megabyte)) }

// uploadSilence is how long an upload may stall. It has no limit while it makes progress.
const uploadSilence = time.Minute

// ReadForm reads the query, and a form's fields up to a limit. With none, the body is left to stream through Parts.
func (x *Exchange) ReadForm(limit int) error {
	if x.R.Method != http.MethodPost || limit == 0 {
		x.R.Form = x.R.URL.Query()
		return nil
	}
	x.R.Body = http.MaxBytesReader(x.W, progressing{x, x.R.Body}, int64(limit))
	err := x.R.ParseForm()
	if err == nil && strings.HasPrefix(x.R.Header.Get("Content-Type"), "multipart/") {
		err = x.R.ParseMultipartForm(int64(limit))
	}
	if errors.As(err, new(*http.MaxBytesError)) {
		return errPast(limit)
	}
	if err != nil {
		return db.ErrInvalid
	}
	if err := checkAmount(x.R.PostForm); err != nil {
		x.R.Form, x.R.PostForm = x.R.URL.Query(), url.Values{} // or the page would show it all again
		return err
	}
	x.submit(x.R.PostForm.Encode())
	return nil
}

// progressing is a request's body that moves the read deadline forward at each read.
type progressing struct {
	x *Exchange
	io.ReadCloser
}

func (p progressing) Read(buffer []byte) (int, error) {
	control := http.NewResponseController(p.x.W)
	_ = control.SetReadDeadline(time.Now().Add(uploadSilence)) // not every writer has deadlines
	n, err := p.ReadCloser.Read(buffer)
	if err == io.EOF {
		_ = control.SetReadDeadline(time.Time{})
	}
	return n, err
}

var errUploadBroken = db.Invalid("error.upload_broken")

// Part is one field or file of an upload.
type Part struct {
	*multipart.Part
	submission *db.Submission
}

func (p Part) Read(buffer []byte) (int, error) {
	n, err := p.Part.Read(buffer)
	p.submission.Add(buffer[:n])
	if err != nil && err != io.EOF { //nolint:errorlint // a wrapped EOF means that the body was cut short
		err = errUploadBroken
	}
	return n, err
}

// Parts streams an upload, one part at a time. Each is a submission of its own, under the key that came first.
func (x *Exchange) Parts(each func(Part) error) error {
	x.R.Body = progressing{x, x.R.Body}
	parts, err := x.R.MultipartReader()
	if err != nil {
		return db.ErrInvalid
	}
	for {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF means that the body was cut short
			return nil
		}
		if err != nil {
			return errUploadBroken
		}
		if err := x.receive(part, each); err != nil {
			return err
		}
	}
}

func (x *Exchange) receive(part *multipart.Part, each func(Part) error) error {
	if part.FormName() == ui.SubmissionField {
		key, err := io.ReadAll(io.LimitReader(Part{Part: part}, MaxFormBytes))
		x.R.Form.Set(ui.SubmissionField, string(key))
		return err
	}
	x.submit(part.FileName())
	return each(Part{part, x.submission})
}

// Version is the version that a form was made from.
func (x *Exchange) Version() (int, error) {
	version, err := strconv.Atoi(x.Field("version"))
	if err != nil {
		return 0, db.Required("form.version")
	}
	return version, nil
}

// Reader reads a form's fields one after another, and remembers the first that is wrong.
type Reader struct {
	x   *Exchange
	Err error
}

// Read starts a Reader.
func (x *Exchange) Read() *Reader { return &Reader{x: x} }

func keep[T any](r *Reader, value T, err error) T {
	r.Err = cmp.Or(r.Err, err)
	return value
}

// Switch reads a checkbox.
func (r *Reader) Switch(name string) bool {
	on, err := tasks.ReadSwitch(r.x.Field(name))
	return keep(r, on, err)
}

// Number reads a whole number, of any width. An empty field is zero.
func (r *Reader) Number(name string) int {
	number, err := strconv.Atoi(cmp.Or(fold.Name(r.x.Field(name)), "0"))
	if err != nil {
		err = db.Invalid("error.number", db.Clip(r.x.Field(name), db.MaxName))
	}
	return keep(r, number, err)
}

// Department reads a department's code. An empty field is none.
func (r *Reader) Department(name string) db.DepartmentID {
	if r.x.Field(name) == "" {
		return 0
	}
	department, err := r.x.DepartmentByCode(r.x.Field(name))
	if err != nil {
		return keep(r, db.DepartmentID(0), err)
	}
	return department.ID
}

// Choice reads a member of an enumeration.
func Choice[T ~string](r *Reader, name string, all []T) T {
	choice, err := db.OneOf(all, r.x.Field(name))
	return keep(r, choice, err)
}

// Download makes the answer a file that is saved under a name.
func (x *Exchange) Download(name, mediaType string) { x.name("attachment", name, mediaType) }

// Inline makes the answer a file that the browser shows.
func (x *Exchange) Inline(name, mediaType string) { x.name("inline", name, mediaType) }

func (x *Exchange) name(disposition, name, mediaType string) {
	x.W.Header().Set("Content-Type", mediaType)
	x.W.Header().Set("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": name}))
}

// Back is the page of ours that a form was sent from, or else the fallback.
func (x *Exchange) Back(fallback string) string {
	from, err := url.Parse(x.R.Referer())
	if err != nil || !IsLocal(from.RequestURI()) {
		return fallback
	}
	if from.Host != x.R.Host && !x.Office.IsOrigin(from.Scheme+"://"+from.Host) {
		return fallback
	}
	return from.RequestURI()
}

// IsLocal reports whether a browser would take an address for a path on this site.
func IsLocal(address string) bool {
	_, err := url.Parse(address)
	return err == nil && strings.HasPrefix(address, "/") &&
		!strings.HasPrefix(address, "//") && !strings.Contains(address, `\`)
}

// ErrNoFile refuses an upload that has no file.
var ErrNoFile = db.Invalid("error.no_file")
