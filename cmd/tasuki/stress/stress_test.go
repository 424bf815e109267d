//go:build stress

// Package stress_test holds the checks that take minutes: crashes, a full disk and sustained load.
package stress_test

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"tasuki/cmd/tasuki/launch"
	"tasuki/db/dbtest"
	"tasuki/handlers/apptest/drive"
)

// install builds the binary, and makes an office with the department GA and its member clerk.
func install(t *testing.T, data string) launch.Binary {
	t.Helper()
	binary := dbtest.Get(launch.Build(t.TempDir())).Must(t)
	dbtest.Get(binary.Run(data, "", "dept", "add", "GA", "総務部")).Must(t)
	addClerk := []string{"user", "add", "clerk", "--name", "鈴木", "--dept", "GA", "--admin", "--password-stdin"}
	dbtest.Get(binary.Run(data, dbtest.Password, addClerk...)).Must(t)
	return binary
}

func serve(t *testing.T, binary launch.Binary, data string) *launch.Server {
	t.Helper()
	server := dbtest.Get(binary.Serve(data)).Must(t)
	t.Cleanup(func() { _ = server.Process.Kill() }) // most have ended by then
	return server
}

// A receipt is what the server has acknowledged of one task.
type receipt struct {
	path, title, comment string
	file                 []byte
	done                 bool
}

// work takes a new task to done, with a comment and a file. It stops at the first step that is not acknowledged.
func work(c *drive.Client, department string, fileBytes int) (r receipt, err error) {
	title, comment := "依頼 "+rand.Text(), "確認 "+rand.Text()
	file := bytes.Repeat([]byte(rand.Text()), fileBytes/len(rand.Text()))
	created := c.Post("/tasks", "department", department, "title", title)
	if err := created.Expect(http.StatusSeeOther); err != nil {
		return r, err
	}
	r.path, r.title = created.Location(), title
	if err := c.Post(r.path+"/comments", "text", comment).Expect(http.StatusSeeOther); err != nil {
		return r, err
	}
	r.comment = comment
	if err := c.Upload(r.path+"/attachments", "見積書.bin", file).Expect(http.StatusSeeOther); err != nil {
		return r, err
	}
	r.file = file
	err = c.Post(r.path+"/move", "version", "1", "status", "done").Expect(http.StatusSeeOther)
	r.done = err == nil
	return r, err
}

func (r receipt) writes() int { return count(r.path != "", r.comment != "", r.file != nil, r.done) }

func count(writes ...bool) (acknowledged int) {
	for _, done := range writes {
		if done {
			acknowledged++
		}
	}
	return acknowledged
}

// verify says what the server has lost of a receipt.
func (r receipt) verify(c *drive.Client) error {
	if r.path == "" {
		return nil
	}
	page := c.Get(r.path)
	if err := page.Expect(http.StatusOK); err != nil {
		return fmt.Errorf("%s: %w", r.path, err)
	}
	files := page.Find(`href="(/attachments/\d+)`)
	switch {
	case !strings.Contains(page.Body, r.title), !strings.Contains(page.Body, r.comment):
		return errors.New(r.path + " has lost its title or its comment")
	case r.file != nil && (len(files) == 0 || c.Get(files[0]).Body != string(r.file)):
		return errors.New(r.path + " has lost its file")
	case r.done && page.Values("data-status")[0] != "done":
		return errors.New(r.path + " has lost its move")
	}
	return nil
}

func verifyAll(t *testing.T, c *drive.Client, receipts []receipt) (writes int) {
	t.Helper()
	for _, r := range receipts {
		dbtest.OK(t, r.verify(c))
		writes += r.writes()
	}
	return writes
}
