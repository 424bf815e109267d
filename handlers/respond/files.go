package respond

import (
	"crypto/sha256"
	"io"
	"net/url"
	"strings"
)

// ReadFormWithFiles reads the body of an upload route that has fields too, in any order, or has only fields.
// Each file is streamed, and its name becomes its field's value. Fields and files are one submission.
func (x *Exchange) ReadFormWithFiles(each func(field, name string, content io.Reader) error) error {
	return x.readWithFiles(MaxQuestionnaireBytes, each)
}

func (x *Exchange) readWithFiles(limit int, each func(field, name string, content io.Reader) error) error {
	if !strings.HasPrefix(x.R.Header.Get("Content-Type"), "multipart/") {
		x.R.Form = nil // it has only the query so far
		return x.ReadForm(limit)
	}
	x.R.Form, x.R.PostForm, x.files = x.R.URL.Query(), url.Values{}, url.Values{}
	files, room := sha256.New(), limit
	var amount Amount
	read := func(part Part) (string, error) {
		if part.FileName() == "" {
			typed, err := io.ReadAll(io.LimitReader(part, int64(room)))
			return string(typed), err
		}
		if err := each(part.FormName(), part.FileName(), io.TeeReader(part, files)); err != nil {
			return "", err
		}
		x.files.Add(part.FormName(), part.FileName())
		return part.FileName(), nil
	}
	err := x.Parts(func(part Part) error {
		value, err := read(part)
		if err != nil {
			return err
		}
		room -= len(part.FormName() + "=" + value)
		if room < 0 {
			return errPast(limit)
		}
		if err := amount.Add(part.FormName() + value); err != nil {
			return err
		}
		x.R.Form.Add(part.FormName(), value)
		x.R.PostForm.Add(part.FormName(), value)
		return nil
	})
	x.submit(x.R.PostForm.Encode() + string(files.Sum(nil)))
	return err
}
