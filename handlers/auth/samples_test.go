package auth_test

import (
	"net/http"
	"testing"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/dbtest"
	"tasuki/db/demo"
	"tasuki/db/org"
	"tasuki/handlers"
	"tasuki/handlers/apptest"
)

func offered(s *apptest.Site) []string {
	return s.Visitor().Get("/login").Find(`<button name="login" value="([^"]*)"`)
}

// sampleSite is the test office as a demo would have left it, with a salesperson and an admin on offer.
func sampleSite(t *testing.T) *apptest.Site {
	s := apptest.New(t)
	dbtest.OK(t, s.DB.Write(s.Ctx, func(tx *db.Tx) error { return tx.Exec(`DELETE FROM passwords`) }))
	dbtest.OK(t, s.Org.SharePassword(s.Ctx, org.SamplePassword))
	dbtest.OK(t, s.Org.Offer(s.Ctx, org.Sample{Person: dbtest.Admin, Role: "admin"}))
	dbtest.OK(t, s.Org.Offer(s.Ctx, org.Sample{Person: dbtest.Seller, Role: "sales"}))
	dbtest.Equal(t, offered(s), []string{"seller", "admin"})
	return s
}

func TestADemoSignsEachRoleInWithOneClick(t *testing.T) {
	folder := t.TempDir()
	dbtest.Get(demo.Fill(t.Context(), folder, demo.Sizes["small"], 1, func(int) {})).Must(t)
	s := apptest.Serve(t, dbtest.Open(t, folder), handlers.Config{})
	dbtest.Equal(t, offered(s), []string{"sato", "watanabe", "suzuki", "yamamoto", "nakamura", "tanaka"})
	password := s.Visitor().Get("/login").Find(`type="hidden" name="password" value="([^"]*)"`)[0]
	for _, login := range offered(s) {
		dbtest.Equal(t, s.Visitor().Post("/login", "login", login, "password", password).Location(), "/home")
	}
}

func TestARealOfficeOffersNobodyAndRefusesADemosButton(t *testing.T) {
	s := apptest.New(t)
	dbtest.Equal(t, len(offered(s)), 0)
	dbtest.Equal(t, len(s.Visitor().Get("/login").Find(`(`+org.SamplePassword+`)`)), 0)
	pressed := s.Visitor().Post("/login", "login", "admin", "password", org.SamplePassword)
	dbtest.OK(t, pressed.Expect(http.StatusUnprocessableEntity))
}

func TestAChangedPasswordEndsTheOffer(t *testing.T) {
	for _, person := range []db.PersonID{dbtest.Seller, dbtest.Clerk} {
		s := sampleSite(t)
		dbtest.OK(t, s.Org.SetPassword(s.Ctx, s.As(person), person, newPassword))
		dbtest.Equal(t, len(offered(s)), 0)
		pressed := s.Visitor().Post("/login", "login", s.Dir().Person(person).Login, "password", org.SamplePassword)
		dbtest.OK(t, pressed.Expect(http.StatusUnprocessableEntity))
	}
}

func TestSomebodyAddedToADemoIsNotOfferedAndEndsTheOfferOnceTheyCanSignIn(t *testing.T) {
	s := sampleSite(t)
	newcomer := org.Person{Login: "real", Name: "実在 太郎", Admin: true, Posts: []org.Post{{Department: dbtest.GA}}}
	id := dbtest.Get(s.SavePerson(newcomer)).Must(t)
	dbtest.Equal(t, offered(s), []string{"seller", "admin"})
	dbtest.OK(t, s.Org.SetPassword(s.Ctx, access.Operator, id, newPassword))
	dbtest.Equal(t, len(offered(s)), 0)
}

func TestACompanySignInEndsTheOffer(t *testing.T) {
	s := sampleSite(t)
	identity := org.Identity{Issuer: "https://id.example", Subject: "1", VerifiedEmail: "clerk@office.example"}
	dbtest.Get(s.Org.Recognise(s.Ctx, identity)).Must(t)
	dbtest.Equal(t, len(offered(s)), 0)
}

func TestASampleWhoHasLeftIsNotOffered(t *testing.T) {
	s := sampleSite(t)
	dbtest.OK(t, s.Deactivate(dbtest.Seller, dbtest.Seller2))
	dbtest.Equal(t, offered(s), []string{"admin"})
}
