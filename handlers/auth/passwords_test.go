package auth_test

import (
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"tasuki/db"
	"tasuki/db/dbtest"
	"tasuki/db/org"
	"tasuki/handlers"
	"tasuki/handlers/apptest"
	"tasuki/handlers/apptest/drive"
	"tasuki/handlers/auth"
)

const newPassword = "新しいパスワードです"

func TestTheSetUpLinkMakesOneAdmin(t *testing.T) {
	t.Parallel()
	config := handlers.Config{Auth: auth.Config{SetupToken: "secret", OnlyHere: true}}
	site := apptest.Serve(t, dbtest.Open(t, t.TempDir()), config)
	first := site.Visitor().With("Accept-Language", "en")
	setUp := func(token, login, password string) drive.Answer {
		return first.Post("/setup?token="+token, "name", "管理 太郎", "code", "GA", "department", "総務部",
			"login", login, "password", password, "base_url", "http://tasuki.example.com:8080/")
	}
	for _, wrong := range []string{"", "guess"} {
		expect(t, first.Get("/setup?token="+wrong), http.StatusNotFound)
		expect(t, setUp(wrong, "admin", newPassword), http.StatusNotFound)
	}
	dbtest.Equal(t, strings.Contains(first.Get("/setup?token=secret").Body, "this computer only"), true)
	refused := expect(t, setUp("secret", "admin", "short"), http.StatusUnprocessableEntity)
	dbtest.Equal(t, strings.Contains(refused.Body, `value="管理 太郎"`), true)

	expect(t, setUp("secret", "admin", newPassword), http.StatusSeeOther)
	expect(t, first.Get("/admin"), http.StatusOK)
	dbtest.Equal(t, site.Dir().Office.BaseURL, "http://tasuki.example.com:8080")
	expect(t, setUp("secret", "second", newPassword), http.StatusNotFound)
	dbtest.Equal(t, len(site.Dir().People), 1)
	dbtest.Equal(t, site.Dir().Approvers(1), []org.Post{{Person: 1, Department: 1, Lead: true}})
}

func TestOnlyTheRightPasswordSignsInAndEachTryIsAudited(t *testing.T) {
	site := serve(t, auth.Config{})
	c := site.Visitor()
	wrong := expect(t, logIn(c, "clerk", "not this one"), http.StatusUnprocessableEntity)
	unknown := expect(t, logIn(c, "nobody", "not this one"), http.StatusUnprocessableEntity)
	dbtest.Equal(t, strings.ReplaceAll(unknown.Body, `"nobody"`, `"clerk"`), wrong.Body)
	dbtest.Equal(t, strings.Contains(wrong.Body, "not this one"), false)
	expect(t, logIn(c, "", ""), http.StatusUnprocessableEntity)
	expectOut(t, c)

	expect(t, logIn(c, "ＣＬＥＲＫ", dbtest.Password), http.StatusSeeOther)
	expectIn(t, c)
	dbtest.Equal(t, audit(t, site, 4), []string{
		"|sign_in_failed|127.0.0.1 clerk", "|sign_in_failed|127.0.0.1", "|sign_in_failed|127.0.0.1",
		"clerk|signed_in|127.0.0.1",
	})
}

func TestGuessingFromTheProxysAddressLocksNobodyElseOut(t *testing.T) {
	site := serve(t, auth.Config{})
	ownBrowser, colleagues := site.Browser(t, dbtest.Clerk), site.Browser(t, dbtest.Seller)
	expect(t, ownBrowser.Post("/logout"), http.StatusSeeOther)
	var judged atomic.Int32
	var guesses sync.WaitGroup
	for range auth.Attempts {
		for _, spelling := range []string{"clerk", "CLERK", "clerk@office.example"} {
			guesses.Go(func() {
				if logIn(site.Visitor(), spelling, "a guess").Status != http.StatusTooManyRequests {
					judged.Add(1)
				}
			})
		}
	}
	guesses.Wait()
	dbtest.Equal(t, judged.Load(), auth.Attempts)

	expect(t, logIn(site.Visitor(), "clerk", dbtest.Password), http.StatusTooManyRequests)
	expect(t, logIn(colleagues, "clerk", dbtest.Password), http.StatusTooManyRequests)
	expect(t, logIn(ownBrowser, "clerk", dbtest.Password), http.StatusSeeOther)
	for range 2 * auth.Attempts {
		expect(t, logIn(site.Visitor(), "seller", dbtest.Password), http.StatusSeeOther)
	}
}

func TestChangingAPasswordEndsOtherSignIns(t *testing.T) {
	site := serve(t, auth.Config{})
	here, there := site.Browser(t, dbtest.Clerk), site.Browser(t, dbtest.Clerk)
	stream := dbtest.Get(there.Listen("watch=dept/")).Must(t)
	expect(t, here.Post("/settings/password", "current", "wrong", "password", newPassword), http.StatusUnprocessableEntity)
	expectIn(t, there)

	expect(t, here.Post("/settings/password", "current", dbtest.Password, "password", newPassword), http.StatusSeeOther)
	dbtest.Equal(t, audit(t, site, 2)[0], "clerk|password_set|clerk")
	expectIn(t, here)
	expectOut(t, there)
	dbtest.Equal(t, stream.Ends(), true)
	expect(t, logIn(there, "clerk", dbtest.Password), http.StatusUnprocessableEntity)
	expect(t, logIn(there, "clerk", newPassword), http.StatusSeeOther)
}

// linkFrom gives the path of the link that an admin is shown.
// It must start with the base URL, which is not the request's host.
func linkFrom(t *testing.T, admin *drive.Client, issued drive.Answer) string {
	t.Helper()
	page := admin.Get(expect(t, issued, http.StatusSeeOther).Location())
	links := page.Find(`value="https://tasuki\.example\.com(/password/\w+)"`)
	dbtest.Equal(t, len(links), 1)
	return links[0]
}

func TestAnInvitationWorksOnce(t *testing.T) {
	site := serve(t, auth.Config{})
	setBaseURL(t, site, "https://tasuki.example.com")
	admin, newcomer := site.Browser(t, dbtest.Admin).With("X-Forwarded-Host", "other.example"), site.Visitor()
	link := linkFrom(t, admin, admin.Post("/admin/people", "login", "kato", "name", "加藤 学", "department", "GA"))
	expect(t, logIn(newcomer, "kato", ""), http.StatusUnprocessableEntity)
	expect(t, newcomer.Get(link), http.StatusOK)
	expect(t, newcomer.Post(link, "password", "short"), http.StatusUnprocessableEntity)

	expect(t, newcomer.Post(link, "password", newPassword), http.StatusSeeOther)
	expectIn(t, newcomer)
	expect(t, site.Visitor().Get(link), http.StatusNotFound)
	expect(t, site.Visitor().Post(link, "password", "another password"), http.StatusNotFound)
	expect(t, logIn(site.Visitor(), "kato", newPassword), http.StatusSeeOther)
}

func TestAResetLinkIsReplacedExpiresAndEndsOldSignIns(t *testing.T) {
	site := serve(t, auth.Config{})
	setBaseURL(t, site, "https://tasuki.example.com")
	admin, old := site.Browser(t, dbtest.Admin), site.Browser(t, dbtest.Clerk)
	issue := func(fields ...string) string {
		return linkFrom(t, admin, admin.Post("/admin/people/"+db.Decimal(dbtest.Clerk)+"/link", fields...))
	}
	replaced, expired := issue(), issue("confirmed", "true")
	dbtest.Equal(t, audit(t, site, 1), []string{"admin|link_issued|clerk"})
	expect(t, site.Visitor().Post(replaced, "password", newPassword), http.StatusNotFound)
	site.Pass(org.LinkLifetime)
	expect(t, site.Visitor().Post(expired, "password", newPassword), http.StatusNotFound)
	expectIn(t, old)

	expect(t, site.Visitor().Post(issue(), "password", newPassword), http.StatusSeeOther)
	expectOut(t, old)
}

func TestLinksThatWereHandedOutOutliveAReloadAndASecondPress(t *testing.T) {
	site := serve(t, auth.Config{})
	setBaseURL(t, site, "https://tasuki.example.com")
	admin := site.Browser(t, dbtest.Admin)
	links := []string{linkFrom(t, admin, admin.Post("/admin/people", "login", "kato", "name", "加藤 学", "department", "GA"))}
	for range 2 {
		links = append(links, admin.Post("/admin/people/invitations").Find(`\tkato\t\S+(/password/\w+)`)...)
	}
	kato := dbtest.Get(site.Dir().PersonByLogin("kato")).Must(t)
	asked := expect(t, admin.Post("/admin/people/"+db.Decimal(kato.ID)+"/link"), http.StatusUnprocessableEntity)
	dbtest.Equal(t, len(asked.Find(`name="(confirmed)"`)), 1)
	dbtest.Equal(t, len(links), 3)
	for _, link := range links {
		expect(t, site.Visitor().Get(link), http.StatusOK)
	}

	expect(t, site.Visitor().Post(links[1], "password", newPassword), http.StatusSeeOther)
	for _, link := range links {
		expect(t, site.Visitor().Post(link, "password", "another password"), http.StatusNotFound)
	}
}
