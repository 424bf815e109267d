package handlers

import (
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"strings"

	"github.com/klauspost/compress/gzhttp"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/handlers/api"
	"tasuki/handlers/respond"
	"tasuki/static"
)

// A gate says why an actor may not use a route, or nil if they may.
type gate func(access.Actor) error

func anyone(access.Actor) error { return nil }

func signedIn(by access.Actor) error {
	if !by.SignedIn() {
		return db.ErrSignedOut
	}
	return nil
}

func admins(by access.Actor) error {
	if by.SignedIn() && !by.Admin {
		return db.ErrForbidden
	}
	return signedIn(by)
}

func refusal(err error) route { return route{handle: func(*respond.Exchange) error { return err }} }

func (app *App) router() http.Handler {
	mux := http.NewServeMux()
	handle := func(pattern string, handler http.Handler) {
		mux.Handle(pattern, handler)
		app.Routes = append(app.Routes, pattern)
	}
	for _, group := range []struct {
		gate   gate
		routes []route
	}{{anyone, app.forAnyone()}, {signedIn, app.forPeople()}, {admins, app.forAdmins()}} {
		for _, r := range group.routes {
			handle(r.pattern, app.serve(group.gate, r))
		}
	}
	api.Register(app.stores, func(pattern string, handler http.Handler) { handle(pattern, compressed(handler)) })
	handle("GET /healthz", http.HandlerFunc(app.health))
	handle("GET /static/{file}", http.HandlerFunc(serveAsset))
	mux.HandleFunc("/api/", api.Unknown)
	mux.Handle("/", app.serve(anyone, refusal(db.ErrNotFound)))
	return app.secured(app.sameOrigin(mux))
}

// sameOrigin refuses forms that other sites send. A page at the base URL is ours, whatever a proxy has made of Host.
func (app *App) sameOrigin(next http.Handler) http.Handler {
	refuse := app.serve(anyone, refusal(db.Refuse(db.FaultForbidden, "error.cross_site")))
	protection := http.NewCrossOriginProtection()
	// The base URL can change while the server runs, and the protection's own list of trusted origins only grows.
	protection.SetDenyHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		dir, err := app.stores.Org.Directory(r.Context())
		if err != nil || !dir.Office.IsOrigin(r.Header.Get("Origin")) {
			refuse.ServeHTTP(w, r)
			return
		}
		next.ServeHTTP(w, r)
	}))
	return protection.Handler(next)
}

func (app *App) serve(allow gate, r route) http.Handler {
	handler := http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		x, err := app.site.Begin(w, request)
		if err != nil {
			http.Error(w, http.StatusText(http.StatusInternalServerError), respond.Status(err))
		} else if err := allow(x.By); err != nil {
			x.Fail(err, nil)
		} else if err := x.ReadForm(r.limit); err != nil {
			x.Fail(err, nil)
		} else if err := r.handle(x); err != nil {
			x.Fail(err, r.again)
		}
	})
	if r.pattern == "GET /events" || r.pattern == "GET /attachments/{id}" {
		return handler // compression would hold a stream's signals back, and gains nothing on files
	}
	return compressed(handler)
}

// compress gzips answers. NewWrapper fails only on bad options, and these are constant.
var compress, _ = gzhttp.NewWrapper(gzhttp.CompressionLevel(1), gzhttp.EnableZstd(false))

func compressed(handler http.Handler) http.Handler { return compress(handler) }

// secured adds the headers that every answer carries.
func (app *App) secured(next http.Handler) http.Handler {
	// A form's target includes where it redirects, which for signing in can be another application.
	formTargets := "'self'"
	for _, host := range app.config.Auth.ReturnHosts {
		formTargets += " http://" + host + " https://" + host
	}
	policy := "default-src 'self'; object-src 'none'; base-uri 'none'; frame-ancestors 'none'; form-action " + formTargets
	headers := http.Header{
		"Content-Security-Policy": {policy},
		"X-Content-Type-Options":  {"nosniff"},
		"X-Frame-Options":         {"DENY"},
		"Referrer-Policy":         {"same-origin"}, // no-referrer would hide our own forms' origin from us
		"Cache-Control":           {"no-store"},
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		for name, values := range headers {
			header[name] = values
		}
		// A browser applies this to every port of the host, which only the site on the usual port may speak for.
		if r.TLS != nil && onHTTPSPort(r) {
			header.Set("Strict-Transport-Security", "max-age=15552000")
		}
		next.ServeHTTP(w, r)
	})
}

func onHTTPSPort(r *http.Request) bool {
	port := (&url.URL{Host: r.Host}).Port()
	return port == "" || port == "443"
}

func (app *App) events(x *respond.Exchange) error {
	secret := x.Cookie(respond.SessionCookie)
	return app.hub.Serve(x.W, x.R, x.By.ID, func() error {
		_, err := app.stores.Org.Authenticate(x.Context(), db.TokenSession, secret)
		return err
	})
}

func (app *App) health(w http.ResponseWriter, r *http.Request) {
	if _, err := app.stores.Org.Directory(r.Context()); err != nil {
		slog.Error("the database cannot be read", "error", err)
		http.Error(w, "the database cannot be read", http.StatusServiceUnavailable)
		return
	}
	_, _ = io.WriteString(w, "ok\n")
}

func serveAsset(w http.ResponseWriter, r *http.Request) {
	for _, asset := range static.All {
		if asset.Path != r.URL.Path {
			continue
		}
		content := asset.Content
		header := w.Header()
		header.Set("Content-Type", asset.Type)
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
		header.Set("Vary", "Accept-Encoding")
		if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
			header.Set("Content-Encoding", "gzip")
			content = asset.Gzipped()
		}
		header.Set("Content-Length", db.Decimal(len(content)))
		_, _ = w.Write(content)
		return
	}
	http.NotFound(w, r)
}
