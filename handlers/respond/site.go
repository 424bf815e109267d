package respond

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"sync"

	"github.com/gorilla/securecookie"
	"github.com/gorilla/sessions"

	"tasuki/db"
	"tasuki/db/org"
	"tasuki/db/stores"
	"tasuki/views/ui"
)

// The cookies. Each is signed and holds one string.
const (
	SessionCookie = "tasuki"
	flashCookie   = "tasuki_flash"
	cookieValue   = "v"
)

// Site is what every exchange shares.
type Site struct {
	stores  *stores.Stores
	cookies *sessions.CookieStore
	menus   sync.Map // the last that was counted, by person
}

// NewSite makes a Site whose cookies are signed with a key.
func NewSite(s *stores.Stores, cookieKey []byte) *Site {
	cookies := sessions.NewCookieStore(cookieKey)
	cookies.MaxAge(0) // signatures never expire; a sign-in expires by its row in the database
	for _, codec := range cookies.Codecs {
		if signer, ok := codec.(*securecookie.SecureCookie); ok {
			signer.SetSerializer(oneString{})
		}
	}
	return &Site{stores: s, cookies: cookies}
}

// oneString stands in for gob, whose decoder would be built anew for each request.
type oneString struct{}

type sessionValues = map[any]any

func (oneString) Serialize(source any) ([]byte, error) {
	values, _ := source.(sessionValues)
	text, _ := values[cookieValue].(string)
	return []byte(text), nil
}

func (oneString) Deserialize(text []byte, target any) error {
	if values, ok := target.(*sessionValues); ok {
		(*values)[cookieValue] = string(text)
	}
	return nil
}

// Begin starts an exchange by finding out who is asking.
func (s *Site) Begin(w http.ResponseWriter, r *http.Request) (*Exchange, error) {
	x := &Exchange{W: w, R: r, site: s, status: http.StatusOK}
	visit, err := org.Visit{}, db.ErrSignedOut
	if secret := x.Cookie(SessionCookie); secret != "" {
		visit, err = s.stores.Org.Authenticate(r.Context(), db.TokenSession, secret)
	}
	if errors.Is(err, db.ErrSignedOut) {
		visit, err = s.stores.Org.Anonymous(r.Context())
	}
	if err != nil {
		return nil, err
	}
	x.View = ui.NewView(visit, r.Header.Get("Accept-Language"), s.stores.Now())
	x.URL = r.URL
	x.Fragment = r.Header.Get("HX-Request") != ""
	return x, nil
}

// Cookie reads a cookie. One that is missing or does not verify is empty.
func (x *Exchange) Cookie(name string) string {
	if !strings.Contains(strings.Join(x.R.Header["Cookie"], ";"), name+"=") {
		return ""
	}
	session, _ := x.site.cookies.New(x.R, name)
	value, _ := session.Values[cookieValue].(string)
	return value
}

// Cookie is a cookie to be set. An empty Value removes it, and an empty Domain keeps it to this host.
type Cookie struct {
	Name, Value, Domain string
	MaxAge              int
}

// SetCookie sets a cookie. It is Secure only under HTTPS, because a browser drops a Secure one otherwise.
func (x *Exchange) SetCookie(c Cookie) error {
	if c.Value == "" {
		c.MaxAge = -1
	}
	session := sessions.NewSession(x.site.cookies, c.Name)
	session.Values[cookieValue] = c.Value
	session.Options = &sessions.Options{
		Path: "/", Domain: c.Domain, MaxAge: c.MaxAge, HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: x.overHTTPS(),
	}
	return x.site.cookies.Save(x.R, x.W, session)
}

// overHTTPS reports whether the browser uses HTTPS. The office's address counts only for requests from or to that
// same host, so that a mistyped address locks nobody out.
func (x *Exchange) overHTTPS() bool {
	if x.R.TLS != nil || x.R.Header.Get("X-Forwarded-Proto") == "https" {
		return true
	}
	origin := cmp.Or(x.R.Header.Get("Origin"), "https://"+x.R.Host)
	return strings.HasPrefix(origin, "https://") && x.Office.IsOrigin(origin)
}

// flash carries the toast to the next page.
func (s *Site) flash(x *Exchange) error {
	toast, err := json.Marshal(x.Toast)
	if err != nil {
		return err
	}
	x.Toast = ui.Toast{}
	return x.SetCookie(Cookie{Name: flashCookie, Value: string(toast), MaxAge: 60})
}

// frame gathers what is shown around a whole page.
func (s *Site) frame(x *Exchange) error {
	if toast := x.Cookie(flashCookie); toast != "" && x.Toast.Text == "" {
		readErr := json.Unmarshal([]byte(toast), &x.Toast)
		removeErr := x.SetCookie(Cookie{Name: flashCookie})
		if err := errors.Join(readErr, removeErr); err != nil {
			return err
		}
	}
	if !x.By.SignedIn() {
		return nil
	}
	return s.recall(x)
}
