package db

import (
	"context"
	"sync"
)

// Signal is a stale key and those who may hear of it.
type Signal struct {
	Key      Key
	People   []PersonID
	Everyone bool
}

// relayBacklog bounds what commands leave behind while no server runs.
const relayBacklog = 1000

func (tx *Tx) leaveSignals() error {
	id, err := Insert[int64](tx, `INSERT INTO relayed_signals (signals) VALUES (?)`, JSON[[]Signal]{tx.signals})
	if err != nil {
		return err
	}
	return tx.Exec(`DELETE FROM relayed_signals WHERE id <= ?`, id-relayBacklog)
}

// RelaySignals publishes the signals that other processes have left since the last call.
func (d *DB) RelaySignals(ctx context.Context) error {
	const query = `SELECT signals FROM relayed_signals`
	waiting, err := One[bool](d.Read(ctx), `SELECT EXISTS (`+query+`)`)
	if err != nil || !waiting {
		return err
	}
	return d.Write(ctx, func(tx *Tx) error {
		batches, err := All[JSON[[]Signal]](tx.Conn, query)
		if err != nil {
			return err
		}
		for _, batch := range batches {
			for _, signal := range batch.Data {
				tx.Stale(signal.Key, signal.People...)
				if signal.Everyone {
					tx.StaleForAll(signal.Key)
				}
			}
		}
		return tx.Exec(`DELETE FROM relayed_signals`)
	})
}

// signalCounts is how many signals each person has been in the audience of.
type signalCounts struct {
	sync.Mutex
	everyone uint64
	people   map[PersonID]uint64
}

func (c *signalCounts) add(signals []Signal) {
	c.Lock()
	defer c.Unlock()
	for _, signal := range signals {
		if signal.Everyone {
			c.everyone++
		}
		for _, person := range signal.People {
			c.people[person]++
		}
	}
}

// Signalled counts the signals that a person could have heard. While it stays the same, so does all that is live
// on their pages.
func (d *DB) Signalled(person PersonID) uint64 {
	d.signalled.Lock()
	defer d.signalled.Unlock()
	return d.signalled.everyone + d.signalled.people[person]
}
