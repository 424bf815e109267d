// Package respond is one request and its answer: who is asking, a page or a fragment, and the
// one table that turns an error into a status.
package respond

import (
	"bytes"
	"context"
	"net/http"
	"net/url"
	"strconv"
	"sync"

	"github.com/a-h/templ"

	"tasuki/db"
	"tasuki/views/link"
	"tasuki/views/ui"
)

// Handler answers a request, or returns why it cannot.
type Handler func(*Exchange) error

// Exchange is a request, its answer, and the view of whoever sent it.
type Exchange struct {
	*ui.View
	W http.ResponseWriter
	R *http.Request

	site       *Site
	status     int
	submission *db.Submission
	files      url.Values // the names of those that came with a form
}

// Field is a form field's value. Of a checkbox and the hidden field before it, the last counts.
func (x *Exchange) Field(name string) string {
	if values := x.R.Form[name]; len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// ID reads an identifier from the path. Anything but a number gives zero, which matches no row.
func ID[T ~int64](x *Exchange, name string) T {
	return db.ReadID[T](x.R.PathValue(name))
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Page answers with a page or, to htmx, with its content alone.
func (x *Exchange) Page(page templ.Component) (err error) {
	if x.Fragment {
		return x.Update(page)
	}
	if err := x.site.frame(x); err != nil {
		return err
	}
	return x.Render(page)
}

// Render answers with fragments. They are rendered whole first, so that a failure can still be told.
func (x *Exchange) Render(parts ...templ.Component) error {
	buffer, _ := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Reset()
	for _, part := range parts {
		if err := part.Render(context.Background(), buffer); err != nil {
			return err
		}
	}
	header := x.W.Header()
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Content-Length", strconv.Itoa(buffer.Len()))
	x.W.WriteHeader(x.status)
	_, _ = x.W.Write(buffer.Bytes()) // fails only if the client has gone
	return nil
}

// Redirect sends the browser to another page.
func (x *Exchange) Redirect(address string) error {
	if x.Toast.Text != "" {
		if err := x.site.flash(x); err != nil {
			return err
		}
	}
	if x.Fragment {
		x.W.Header().Set("HX-Redirect", address)
		return x.Render()
	}
	x.W.Header().Set("Location", address)
	x.W.WriteHeader(http.StatusSeeOther)
	return nil
}

// Tell has a message shown with the answer, or on the page that the answer leads to.
func (x *Exchange) Tell(key db.MessageKey, args ...string) { x.Toast.Text = x.T(key, args...) }

// Done ends a form: it tells of the result and leads to a page.
func (x *Exchange) Done(address string, key db.MessageKey, args ...string) error {
	x.Tell(key, args...)
	return x.Redirect(address)
}

// Saved is Done with the usual message, that the form was saved.
func (x *Exchange) Saved(address string) error { return x.Done(address, "form.saved") }

// Update answers htmx with parts that replace elements of its page, and with the toast if there is one.
func (x *Exchange) Update(parts ...templ.Component) error {
	if x.Toast.Text != "" {
		parts = append(parts, ui.Announce(x.View, x.Toast))
	}
	return x.Render(parts...)
}

// WithStatus sets the status of the page or fragments that follow.
func (x *Exchange) WithStatus(status int) *Exchange {
	x.status = status
	return x
}

// PageNumber is the page of a list that the request asks for.
func (x *Exchange) PageNumber() int { return link.Read[int](x.Field("page")) }

// SavedAndTested ends a form that has a button to send a test. The test sees the settings as they
// now are, and they stay saved if it fails.
func (x *Exchange) SavedAndTested(address string, test func() error) (err error) {
	if x.Field("test") == "" {
		return x.Saved(address)
	}
	if x.Directory, err = x.site.stores.Org.Directory(x.Context()); err != nil {
		return err
	}
	if err := test(); err != nil {
		cause, _ := x.Explain(err)
		x.Toast.Problem = true
		return x.Done(address, "form.test_failed", cause)
	}
	return x.Done(address, "form.test_sent")
}
