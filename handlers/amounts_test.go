package handlers_test

import (
	"bytes"
	"fmt"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"

	. "tasuki/db/dbtest"
	"tasuki/handlers/apptest"
	"tasuki/handlers/apptest/drive"
)

func refusedBriefly(t *testing.T, answer drive.Answer, status int) {
	t.Helper()
	if answer.Status != status || len(answer.Body) > 100_000 {
		t.Errorf("the answer has status %d and %d bytes", answer.Status, len(answer.Body))
	}
}

func TestAPageThatSendsMoreThanAnyFormHoldsIsRefusedBriefly(t *testing.T) {
	t.Parallel()
	seller := apptest.New(t).Browser(t, Seller)
	long := strings.Repeat("<", 5_000_000)
	refusedBriefly(t, seller.Post("/requests", "to", "GA", "title", "鍵", "body", long), http.StatusRequestEntityTooLarge)

	for _, parts := range [][]string{{long}, make([]string, 60_000)} {
		var body bytes.Buffer
		form := multipart.NewWriter(&body)
		for _, value := range parts {
			OK(t, form.WriteField("body", value))
		}
		OK(t, form.Close())
		answer := seller.Do(http.MethodPost, "/requests", form.FormDataContentType(), &body)
		refusedBriefly(t, answer, http.StatusRequestEntityTooLarge)
	}
}

func TestAProgramThatSendsMoreThanAnyFormHoldsIsRefusedBriefly(t *testing.T) {
	t.Parallel()
	seller := apptest.New(t).Program(t, Seller)
	var unknown strings.Builder
	for i := range 500 {
		fmt.Fprintf(&unknown, `"unknown%d": 0, `, i)
	}
	for fields, status := range map[string]int{
		`"labels": [` + strings.Repeat(`0, `, 60_000) + `0], `:    http.StatusBadRequest,
		`"labels": ["` + strings.Repeat(`a,`, 2_500_000) + `"], `: http.StatusBadRequest,
		unknown.String(): http.StatusUnprocessableEntity,
	} {
		request := strings.NewReader(`{` + fields + `"to": "GA", "title": "鍵"}`)
		refusedBriefly(t, seller.Do(http.MethodPost, "/api/v1/requests", "application/json", request), status)
	}
}
