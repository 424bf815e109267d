package respond

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/url"

	"tasuki/db"
	"tasuki/views/link"
	"tasuki/views/ui"
)

var statuses = map[db.Fault]int{
	db.FaultInvalid:     http.StatusUnprocessableEntity,
	db.FaultUnconfirmed: http.StatusUnprocessableEntity,
	db.FaultStale:       http.StatusConflict,
	db.FaultForbidden:   http.StatusForbidden,
	db.FaultNotFound:    http.StatusNotFound,
	db.FaultTooLarge:    http.StatusRequestEntityTooLarge,
	db.FaultSignedOut:   http.StatusUnauthorized,
	db.FaultTooMany:     http.StatusTooManyRequests,
	db.FaultDiskFull:    http.StatusInsufficientStorage,
	db.FaultLost:        http.StatusGone,
	db.FaultBroken:      http.StatusServiceUnavailable,
}

// statusClientLeft is nginx's status for a request that was abandoned. Nobody receives it.
const statusClientLeft = 499

// Status gives an error's status, and logs any error that is not a refusal.
func Status(err error) int {
	if refusal, ok := errors.AsType[*db.Error](err); ok {
		return statuses[refusal.Fault]
	}
	if errors.Is(err, context.Canceled) {
		return statusClientLeft
	}
	slog.Error("a request failed", "error", err)
	return http.StatusInternalServerError
}

// Abort ends a download that has failed partway by cutting the connection, so that a part is not taken for the whole.
func Abort(err error) error {
	if err != nil {
		slog.Warn("a download was cut short", "error", err)
		panic(http.ErrAbortHandler)
	}
	return nil
}

// Fail answers with an error. Htmx gets a toast, and its page keeps what was typed. A plain form
// gets the page that it was on, if one is given, filled in as it was sent. So does htmx for an edit
// that came too late, to take the form from.
func (x *Exchange) Fail(err error, again Handler) {
	x.submission = nil // what is written in showing a page again must not count as the form's success
	if errors.Is(err, db.ErrRepeated) {
		err = x.repeated()
		if err == nil {
			return
		}
	}
	x.status = Status(err)
	x.Toast = x.Problem(err)
	text := x.Toast.Text
	x.Refused = ui.Refused{Action: x.R.URL.Path, Input: x.R.PostForm}
	switch {
	case errors.Is(err, db.ErrUnconfirmed):
		err = x.ask(text)
	case x.Fragment:
		if errors.Is(err, db.ErrStale) && x.Refused.CarriesOriginals() && again != nil && again(x) == nil {
			return
		}
		x.Toast.SignIn = errors.Is(err, db.ErrSignedOut)
		err = x.Update()
	case errors.Is(err, db.ErrSignedOut) && x.R.Method == http.MethodGet:
		x.Toast = ui.Toast{}
		err = x.Redirect(link.To("/login", url.Values{"next": {x.R.URL.RequestURI()}}))
	case errors.Is(err, db.ErrSignedOut) && x.R.Method == http.MethodPost:
		x.Toast = ui.Toast{}
		err = x.handBack()
	default:
		if again != nil && !errors.Is(err, db.ErrSignedOut) && again(x) == nil {
			return
		}
		x.Toast = ui.Toast{}
		err = x.Page(ui.Problem(x.View, text))
	}
	if err != nil {
		http.Error(x.W, text, x.status)
	}
}
