package respond

import (
	"io"
	"net/http"

	"tasuki/views/ui"
)

// mostPassedOver bounds the files that are read, and thrown away, to reach the fields of a visitor's form.
const mostPassedOver = 100 * megabyte

// handBack answers a plain form whose sign-in has expired with the text that it held. The page has no form, so it
// can make nobody send anything: its reader signs in elsewhere, and has their own browser send theirs again.
func (x *Exchange) handBack() error {
	if x.R.PostForm == nil {
		x.R.Body = http.MaxBytesReader(x.W, x.R.Body, mostPassedOver)
		// What cannot be read is not shown, and is still sent again.
		_ = x.readWithFiles(MaxFormBytes, func(_, _ string, _ io.Reader) error { return nil })
	}
	return x.Page(ui.SignedOut(x.View, x.R.PostForm))
}
