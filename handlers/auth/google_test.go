package auth_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/oauth2-proxy/mockoidc"

	"tasuki/db/access"
	"tasuki/db/dbtest"
	"tasuki/db/handover"
	"tasuki/handlers/auth"
	"tasuki/handlers/respond"
)

const google = "https://accounts.google.com"

// asGoogle puts the mock issuer under Google's name. It answers the discovery itself, so nothing leaves loopback.
type asGoogle struct{ issuer *mockoidc.MockOIDC }

func (g asGoogle) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.URL.Hostname() == "127.0.0.1" {
		return http.DefaultTransport.RoundTrip(r)
	}
	answer := httptest.NewRecorder()
	err := json.NewEncoder(answer).Encode(map[string]string{
		"issuer": google, "authorization_endpoint": g.issuer.AuthorizationEndpoint(),
		"token_endpoint": g.issuer.TokenEndpoint(), "jwks_uri": g.issuer.JWKSEndpoint(),
	})
	return answer.Result(), err
}

// serveWithGoogle is a company whose two sign-in routes use asGoogle.
func serveWithGoogle(t *testing.T) company {
	t.Helper()
	c := serveWithIssuer(t)
	config := auth.OIDCConfig{Issuer: google, ClientID: c.issuer.ClientID, ClientSecret: c.issuer.ClientSecret}
	a := auth.New(auth.Config{OIDC: config}, c.Org, &http.Client{Transport: asGoogle{c.issuer}})
	exchanges := respond.NewSite(c.Stores, c.Dir().Office.CookieKey)
	mux := http.NewServeMux()
	mux.Handle("/", c.App)
	for path, handle := range map[string]respond.Handler{"/auth/oidc": a.StartOIDC, auth.CallbackPath: a.FinishOIDC} {
		mux.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) {
			x := dbtest.Get(exchanges.Begin(w, r)).Must(t)
			dbtest.OK(t, x.ReadForm(respond.MaxFormBytes))
			if err := handle(x); err != nil {
				x.Fail(err, nil)
			}
		})
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	c.URL = server.URL
	setBaseURL(t, c.Site, c.URL)
	return c
}

func TestGoogleVouchesOnlyForWorkspaceAndGmailAddresses(t *testing.T) {
	c := serveWithGoogle(t)
	personal := func(subject, email string) account { return verified(subject, email).with("iss", google) }
	c.refuses(t, personal("1", "clerk@office.example"))
	c.admits(t, personal("2", "clerk@office.example").with("hd", "office.example"), "clerk")
	c.refuses(t, personal("2", "clerk@office.example"))

	seller := *c.Dir().Person(dbtest.Seller)
	seller.Email = "seller@gmail.com"
	_, _, err := c.Handover.SavePerson(c.Ctx, access.Operator, handover.Posting{Person: seller}, handover.Given)
	dbtest.OK(t, err)
	c.admits(t, personal("3", "seller@gmail.com"), "seller")
}
