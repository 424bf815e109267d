//go:build stress

package stress_test

import (
	"errors"
	"io"
	"math/rand/v2"
	"net/url"
	"sync"
	"testing"
	"time"

	"tasuki/cmd/tasuki/launch"
	"tasuki/db"
	"tasuki/db/dbtest"
	"tasuki/db/org"
	"tasuki/db/stores"
	"tasuki/handlers/apptest/drive"
)

func TestKillingTheServerLosesNoAcknowledgedWrite(t *testing.T) {
	const rounds = 50
	data := t.TempDir()
	binary := install(t, data)
	team := hireTeam(t, binary, data)
	server := serve(t, binary, data)
	clerk := dbtest.Get(drive.SignIn(server.URL, "clerk", dbtest.Password)).Must(t)
	team.callAt(server.URL)
	random := rand.New(rand.NewPCG(1, 0))
	var all acknowledged
	for range rounds {
		latest := killAtWork(t, server, clerk, team, time.Duration(random.IntN(200_000))*time.Microsecond)
		dbtest.Get(binary.Run(data, "", "check")).Must(t)
		server = serve(t, binary, data)
		clerk.Base = server.URL
		team.callAt(server.URL)
		latest.verify(t, clerk, team)
		all = acknowledged{append(all.receipts, latest.receipts...), append(all.papers, latest.papers...)}
	}
	t.Logf("%d kills, %d acknowledged writes, none lost", rounds, all.verify(t, clerk, team))
	dbtest.OK(t, server.Stop())
}

// hireTeam adds a department that asks, and a lead for GA.
func hireTeam(t *testing.T, binary launch.Binary, data string) *team {
	dbtest.Get(binary.Run(data, "", "dept", "add", "IT", "情報システム部")).Must(t)
	s := dbtest.Get(stores.Open(t.Context(), data, db.Options{})).Must(t)
	defer func() { dbtest.OK(t, s.Close()) }()
	hire := func(login string, post ...string) *org.Person {
		add := append([]string{"user", "add", login, "--name", login, "--password-stdin"}, post...)
		dbtest.Get(binary.Run(data, dbtest.Password, add...)).Must(t)
		return dbtest.Get(dbtest.Get(s.Org.Directory(t.Context())).Must(t).PersonByLogin(login)).Must(t)
	}
	return newTeam(t, s,
		hire("asker", "--dept=IT"), hire("approver", "--dept=IT", "--lead"), hire("receiver", "--dept=GA", "--lead"))
}

// acknowledged is what the server has told its writers that it has stored.
type acknowledged struct {
	receipts []receipt
	papers   []paperwork
}

func (a acknowledged) verify(t *testing.T, c *drive.Client, m *team) (writes int) {
	t.Helper()
	for _, p := range a.papers {
		dbtest.OK(t, p.verify(m))
		writes += p.writes()
	}
	return writes + verifyAll(t, c, a.receipts)
}

// killAtWork kills the server a while after each writer has finished a round. Eight write tasks, and eight paperwork.
func killAtWork(t *testing.T, server *launch.Server, c *drive.Client, m *team, after time.Duration) (a acknowledged) {
	const writersOfEach, mostEach = 8, 1000
	var mu sync.Mutex
	var underWay, stopped sync.WaitGroup
	repeat := func(round func() error) {
		underWay.Add(1)
		started := sync.OnceFunc(underWay.Done)
		stopped.Go(func() {
			defer started()
			for range mostEach {
				if err := round(); err != nil {
					if !errors.As(err, new(*url.Error)) && !errors.Is(err, io.ErrUnexpectedEOF) {
						t.Error("a write was refused:", err)
					}
					return
				}
				started()
			}
		})
	}
	for writer := range writersOfEach {
		repeat(func() error {
			r, err := work(c, "GA", 1<<10<<writer)
			mu.Lock()
			defer mu.Unlock()
			a.receipts = append(a.receipts, r)
			return err
		})
		repeat(func() error {
			p, err := m.work()
			mu.Lock()
			defer mu.Unlock()
			a.papers = append(a.papers, p)
			return err
		})
	}
	underWay.Wait()
	time.Sleep(after)
	dbtest.OK(t, server.Process.Kill())
	stopped.Wait()
	dbtest.Equal(t, server.Wait().Error(), "signal: killed")
	return a
}
