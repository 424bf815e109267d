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
	err := x.Parts(func(part Part) error {
		value := part.FileName()
		if value == "" {
			typed, err := io.ReadAll(io.LimitReader(part, int64(room)))
			if err != nil {
				return err
			}
			value = string(typed)
		} else if err := each(part.FormName(), value, io.TeeReader(part, files)); err != nil {
			return err
		} else {
			x.files.Add(part.FormName(), value)
		}
		room -= len(part.FormName() + "=" + value)
		if room < 0 {
			return errPast(limit)
		}
		x.R.Form.Add(part.FormName(), value)
		x.R.PostForm.Add(part.FormName(), value)
		return nil
	})
	x.submit(x.R.PostForm.Encode() + string(files.Sum(nil)))
	return err
}
