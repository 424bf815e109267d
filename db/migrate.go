package db

import (
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/mattn/go-sqlite3"
	"github.com/pressly/goose/v3"
)

// CheckVersion refuses a database that a newer release has written, and otherwise reports
// its schema version and whether this release would upgrade it. It writes nothing.
func (d *DB) CheckVersion(ctx context.Context) (version int, outdated bool, err error) {
	files, err := fs.ReadDir(d.options.Migrations, ".")
	if err != nil {
		return 0, false, err
	}
	version, err = storedVersion(d.Read(ctx))
	if err == nil && version > len(files) {
		err = Invalid("error.newer_database", Decimal(version), Decimal(len(files)))
	}
	return version, version < len(files), err
}

func storedVersion(c Conn) (int, error) {
	started, err := c.HasTable(goose.DefaultTablename)
	if err != nil || !started {
		return 0, err
	}
	return One[int](c, `SELECT max(version_id) FROM `+goose.DefaultTablename)
}

// HasTable is for what must also read a database that has not been upgraded.
func (c Conn) HasTable(name string) (bool, error) {
	return One[bool](c, `SELECT count(*) FROM sqlite_schema WHERE name = ?`, name)
}

// upgradePatience is how long an upgrade waits for other processes to close the database.
const upgradePatience = 2 * time.Second

// connectCurrent connects to a database, upgrading it first if need be. It waits a little for a command
// that is about to end, or for one that started at the same moment and is doing the upgrade itself.
func connectCurrent(ctx context.Context, dir string, options Options) (*DB, error) {
	deadline := time.Now().Add(upgradePatience)
	for {
		d, err := connectUpgraded(ctx, dir, options)
		failure, _ := errors.AsType[sqlite3.Error](err)
		if failure.Code != sqlite3.ErrBusy {
			return d, err
		}
		if time.Now().After(deadline) {
			return nil, Invalid("error.upgrade_in_use", dir)
		}
		time.Sleep(rand.N(upgradePatience / 20)) // at random, so that two do not keep meeting
	}
}

func connectUpgraded(ctx context.Context, dir string, options Options) (*DB, error) {
	d, err := Connect(dir, options)
	if err != nil {
		return nil, err
	}
	_, outdated, err := d.CheckVersion(ctx)
	if err == nil && outdated {
		if err := d.Close(); err != nil {
			return nil, err
		}
		if err := d.migrateAlone(ctx); err != nil {
			return nil, err
		}
		return connectUpgraded(ctx, dir, options)
	}
	if err == nil {
		err = d.assertDurable(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

// migrateAlone backs up and upgrades a closed database, on one connection that keeps all others out. SQLite
// refuses that lock while any process has the file open, even an idle server of an earlier release.
func (d *DB) migrateAlone(ctx context.Context) (err error) {
	connection, err := pool(d.path, migrationOptions, 1)
	if err != nil {
		return err
	}
	// Closing the connection rolls back what has not been committed.
	defer func() { err = Translate(errors.Join(err, connection.Close())) }()
	if _, err := connection.ExecContext(ctx, `BEGIN EXCLUSIVE; COMMIT`); err != nil {
		return err
	}
	alone := *d
	alone.writer, alone.readers = connection, connection
	return alone.migrate(ctx)
}

func (d *DB) migrate(ctx context.Context) error {
	version, outdated, err := d.CheckVersion(ctx)
	if err != nil || !outdated {
		return err
	}
	if version == 0 || d.options.BeforeMigration == nil {
		return d.upgrade(ctx)
	}
	archive, err := d.options.BeforeMigration(ctx, d)
	if err != nil {
		return err
	}
	if err := d.upgrade(ctx); err != nil {
		// Nothing has changed, and a service that starts again and again would fill the disk with archives.
		return errors.Join(err, os.Remove(archive))
	}
	return nil
}

// upgrade applies all pending migrations or none. They run with foreign keys off, as SQLite asks of
// whoever rebuilds a table: dropping the old one would otherwise delete every row that refers to it.
func (d *DB) upgrade(ctx context.Context) error {
	connection := d.writer
	// With isolated DDL, goose begins no transactions of its own, and so works inside this one.
	provider, err := goose.NewProvider(goose.DialectSQLite3, connection.DB, d.options.Migrations,
		goose.WithIsolateDDL(true))
	if err != nil {
		return err
	}
	// An interrupted statement would end the transaction, and leave the next ones to run outside it.
	ctx = context.WithoutCancel(ctx)
	if _, err := connection.ExecContext(ctx, `BEGIN IMMEDIATE`); err != nil {
		return err
	}
	c := Conn{ctx: ctx, queryer: connection}
	sequences, err := readSequences(c)
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	if err := restoreSequences(ctx, connection, sequences); err != nil {
		return err
	}
	if err := c.CheckReferences(); err != nil {
		return err
	}
	_, err = connection.ExecContext(ctx, `COMMIT`)
	return err
}

// A sequence is the highest ID that a table has ever given out.
type sequence struct {
	Name string
	Seq  int64
}

func readSequences(c Conn) ([]sequence, error) {
	exists, err := c.HasTable("sqlite_sequence")
	if err != nil || !exists {
		return nil, err
	}
	return All[sequence](c, `SELECT name, seq FROM sqlite_sequence`)
}

// restoreSequences keeps the IDs of deleted rows from being used again. A rebuilt table knows only
// of the rows that were copied into it.
func restoreSequences(ctx context.Context, connection *sqlx.DB, sequences []sequence) error {
	const raise = `UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?`
	for _, s := range sequences {
		if _, err := connection.ExecContext(ctx, raise, s.Seq, s.Name); err != nil {
			return err
		}
	}
	return nil
}

// SkipIDs leaves a table's next IDs unused. It works in every format, and a table that never had a row is left alone.
func (d *DB) SkipIDs(ctx context.Context, table string, count int) error {
	sequences, err := readSequences(d.Read(ctx))
	if err != nil {
		return err
	}
	for i := range sequences {
		if sequences[i].Name == table {
			sequences[i].Seq += int64(count)
		}
	}
	return restoreSequences(ctx, d.writer, sequences)
}

// CheckReferences refuses a database in which a row refers to one that is missing.
func (c Conn) CheckReferences() error {
	fault, err := Optional[string](c,
		`SELECT 'a row of ' || "table" || ' refers to a missing row of ' || parent FROM pragma_foreign_key_check`)
	if fault != "" {
		return Invalid("error.database_damaged", fault)
	}
	return err
}
