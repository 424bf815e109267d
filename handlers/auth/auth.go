// Package auth signs people in and out: by password, by link and by OpenID Connect. It can also
// vouch for a sign-in to the office's other applications.
package auth

import (
	"cmp"
	"errors"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/org"
	"tasuki/handlers/respond"
	"tasuki/views/accountpage"
	"tasuki/views/link"
)

// Config is how people may sign in. The zero value allows passwords only.
type Config struct {
	OIDC OIDCConfig
	// SharedDomain is the domain whose applications may share the sign-in.
	SharedDomain string
	// ReturnHosts are the other hosts, with their ports, to which signing in may lead back.
	ReturnHosts []string
	// SetupToken opens the set-up page while there is no admin.
	SetupToken string
	// OnlyHere is set where the server listens on this computer alone.
	OnlyHere bool
}

// Auth handles the ways in.
type Auth struct {
	Config
	org      *org.Store
	client   *http.Client
	throttle *throttle
	issuer   issuer
}

// New makes an Auth, which reaches the OpenID Connect issuer through the client.
func New(config Config, office *org.Store, client *http.Client) *Auth {
	return &Auth{Config: config, org: office, client: client, throttle: newThrottle()}
}

// LoginPage shows the way in, or passes on someone who is in already.
func (a *Auth) LoginPage(x *respond.Exchange) error {
	next := x.Field("next")
	if x.By.SignedIn() && x.R.Method == http.MethodGet {
		// Without the shared cookie another application would send them straight back, so they sign in again.
		if _, err := a.shared(x); err == nil || !a.isReturnAddress(next) {
			return x.Redirect(a.destination(x, x.Person, next))
		}
	}
	samples, err := a.org.Samples(x.Context())
	if err != nil {
		return err
	}
	return x.Page(accountpage.Login(x.View, next, a.OIDC.Issuer != "", samples))
}

// Login signs in by password.
func (a *Auth) Login(x *respond.Exchange) error {
	person, err := a.checkPassword(x, x.Field("login"), x.Field("password"))
	if err != nil {
		return err
	}
	return a.admit(x, person.ID, x.Field("next"))
}

func (a *Auth) checkPassword(x *respond.Exchange, login, password string) (*org.Person, error) {
	forgive, err := a.throttle.attempt(x, login)
	if err != nil {
		return nil, err
	}
	person, err := a.org.CheckPassword(x.Context(), login, password)
	if errors.Is(err, org.ErrWrongPassword) {
		return nil, cmp.Or(a.org.RecordFailedSignIn(x.Context(), login, origin(x)), err)
	}
	forgive()
	return person, err
}

// origin is the address that the request came from, which behind a proxy is the proxy's.
func origin(x *respond.Exchange) string {
	host, _, _ := net.SplitHostPort(x.R.RemoteAddr)
	return host
}

// admit starts a sign-in for someone who has proved who they are.
func (a *Auth) admit(x *respond.Exchange, id db.PersonID, next string) error {
	secrets, err := a.org.SignIn(x.Context(), id, origin(x))
	if err != nil {
		return err
	}
	dir, err := a.org.Directory(x.Context())
	if err != nil {
		return err
	}
	x.Directory = dir
	if err := errors.Join(a.setCookies(x, secrets), rememberDevice(x, id)); err != nil {
		return err
	}
	return x.Redirect(a.destination(x, dir.Person(id), next))
}

func (a *Auth) setCookies(x *respond.Exchange, secrets org.Secrets) error {
	lifetime := int(org.SessionLifetime.Seconds())
	err := x.SetCookie(respond.Cookie{Name: respond.SessionCookie, Value: secrets.Session, MaxAge: lifetime})
	if err != nil || a.SharedDomain == "" {
		return err
	}
	return x.SetCookie(respond.Cookie{Name: SharedCookie, Value: secrets.Shared, Domain: a.SharedDomain, MaxAge: lifetime})
}

func (a *Auth) destination(x *respond.Exchange, person *org.Person, next string) string {
	if respond.IsLocal(next) || a.isReturnAddress(next) {
		return next
	}
	return link.Start(x.Directory, person)
}

func (a *Auth) isReturnAddress(next string) bool {
	address, err := url.Parse(next)
	return err == nil && (address.Scheme == "http" || address.Scheme == "https") && address.User == nil &&
		slices.ContainsFunc(a.ReturnHosts, func(host string) bool { return strings.EqualFold(host, address.Host) })
}

// Logout ends this sign-in, for every copy of its cookies.
func (a *Auth) Logout(x *respond.Exchange) error {
	if x.By.SignedIn() {
		if err := a.org.SignOut(x.Context(), x.Visit); err != nil {
			return err
		}
	}
	if err := a.setCookies(x, org.Secrets{}); err != nil {
		return err
	}
	return x.Redirect("/login")
}
