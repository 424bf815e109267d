// Package db opens the SQLite folder and holds what every subject shares: the one write path,
// errors, enumerations, orders and signal keys.
package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"
	_ "time/tzdata" // the office's zone must load on machines without a zone database

	"tasuki/db/fold"
	"tasuki/migrations"

	"github.com/jmoiron/sqlx"
	"github.com/mattn/go-sqlite3"
)

// FileName is the database's name in the data folder.
const FileName = "tasuki.db"

// LockName is the file that Lock makes in the data folder, on Windows only.
const LockName = "tasuki.lock"

// DriverName is the SQLite driver with the settings and functions that Tasuki adds.
const DriverName = "tasuki-sqlite3"

// The modes of all that is made in the data folder: nobody else on the machine may read it.
const (
	PrivateFolder os.FileMode = 0o700
	PrivateFile   os.FileMode = 0o600
)

const (
	patientOptions   = "_busy_timeout=30000&"
	sharedOptions    = "_stmt_cache_size=128&_cache_size=-6000&_mutex=no"
	writerOptions    = "_foreign_keys=on&" + patientOptions + durableOptions
	migrationOptions = "_foreign_keys=off&_locking_mode=EXCLUSIVE&_busy_timeout=0&" + durableOptions
	durableOptions   = "_journal_mode=WAL&_txlock=immediate&_synchronous=FULL&" + sharedOptions
	readerOptions    = "mode=ro&" + patientOptions + sharedOptions
	warmingOptions   = "mode=ro&" + patientOptions + "_cache_size=16"
)

func init() {
	// Sorting in memory keeps reads working on a full disk; the limit shrinks the log after a burst.
	sql.Register(DriverName, &sqlite3.SQLiteDriver{ConnectHook: func(c *sqlite3.SQLiteConn) error {
		_, err := c.Exec("PRAGMA temp_store=MEMORY; PRAGMA journal_size_limit=8388608", nil)
		// These let a migration add to what search reads.
		sieve := func(folded string, column int) int64 { return fold.SieveOf(folded)[column] }
		return errors.Join(err, c.RegisterFunc("fold", fold.Text, true), c.RegisterFunc("sieve", sieve, true))
	}})
}

// Options adjust an opened database. The zero value suits a command.
type Options struct {
	// Clock replaces time.Now.
	Clock func() time.Time
	// Publish receives each transaction's signals after its commit. Without it, they are stored
	// for the server's RelaySignals to find.
	Publish func([]Signal)
	// Trace sees every query before it runs.
	Trace func(query string, args Args)
	// BeforeMigration backs an existing database up before it is upgraded. An error prevents the upgrade.
	BeforeMigration func(ctx context.Context, d *DB) (archive string, err error)
	// Migrations replace the embedded ones.
	Migrations fs.FS
}

// DB is an open data folder: one writer, and a pool of readers.
type DB struct {
	Dir     string
	path    string
	opened  os.FileInfo // of the file at path
	options Options
	writer  *sqlx.DB
	conn    *writeConn // the writer's connection, once it has been used
	readers *sqlx.DB
	turn    chan struct{} // held by the one transaction; a channel serves its waiters in order

	signalled *signalCounts
}

// Open opens the data folder, making it and bringing its schema up to date where needed.
func Open(ctx context.Context, dir string, options Options) (*DB, error) {
	if err := MakeFolder(dir); err != nil {
		return nil, err
	}
	// SQLite would make the file readable by all, and gives its log the same mode.
	file, err := os.OpenFile(filepath.Join(dir, FileName), os.O_CREATE|os.O_EXCL, PrivateFile)
	if err == nil {
		err = file.Close()
	}
	if err != nil && !errors.Is(err, os.ErrExist) {
		return nil, err
	}
	return connectCurrent(ctx, dir, options)
}

// Connect opens a database that exists, and leaves its schema as it is.
func Connect(dir string, options Options) (*DB, error) {
	path, err := filepath.Abs(filepath.Join(dir, FileName))
	if err != nil {
		return nil, err
	}
	if err := RequireExisting(dir); err != nil {
		return nil, err
	}
	if options.Clock == nil {
		options.Clock = time.Now
	}
	if options.Migrations == nil {
		options.Migrations = migrations.Files
	}
	d := &DB{Dir: dir, path: path, options: options, turn: make(chan struct{}, 1)}
	d.signalled = &signalCounts{people: map[PersonID]uint64{}}
	if d.opened, err = os.Stat(path); err != nil {
		return nil, err
	}
	if d.writer, err = pool(path, writerOptions, 1); err != nil {
		return nil, err
	}
	if d.readers, err = pool(path, readerOptions, min(max(4, runtime.NumCPU()), 8)); err != nil {
		return nil, errors.Join(err, d.writer.Close())
	}
	return d, nil
}

// RequireExisting refuses a folder that holds no database.
func RequireExisting(dir string) error {
	_, err := os.Stat(filepath.Join(dir, FileName))
	if errors.Is(err, os.ErrNotExist) {
		return Invalid("error.no_database", dir)
	}
	return err
}

func pool(path, options string, size int) (*sqlx.DB, error) {
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	pool, err := sqlx.Open(DriverName, address.String())
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	return pool, nil
}

// assertDurable catches a misspelt option, which the driver would ignore.
func (d *DB) assertDurable(ctx context.Context) error {
	var settings string
	err := d.writer.GetContext(ctx, &settings, `SELECT journal_mode || ' ' || synchronous || ' ' || foreign_keys
		FROM pragma_journal_mode, pragma_synchronous, pragma_foreign_keys`)
	const durable = "wal 2 1" // a write-ahead log, synchronous=FULL, and foreign keys on
	if err == nil && settings != durable {
		const advice = "keep the data folder on a local disk"
		return fmt.Errorf("SQLite runs with journal, sync and foreign keys %q; %s", settings, advice)
	}
	return err
}

// Now is the current time by the database's clock.
func (d *DB) Now() time.Time { return d.options.Clock() }

// Snapshot writes a consistent copy of the database to a new file, while others go on writing.
func (d *DB) Snapshot(ctx context.Context, path string) error {
	if err := d.requireInPlace(); err != nil {
		return err
	}
	_, err := d.readers.ExecContext(ctx, `VACUUM INTO ?`, path)
	return Translate(err)
}

// Warm runs a query only so that the system keeps what it read in memory. It has a connection of its own, whose
// small cache goes with it.
func (d *DB) Warm(ctx context.Context, query string) error {
	passing, err := pool(d.path, warmingOptions, 1)
	if err != nil {
		return err
	}
	_, err = passing.ExecContext(ctx, query)
	return errors.Join(Translate(err), passing.Close())
}

// Close closes the readers first, so that the writer can fold its log into the database.
func (d *DB) Close() error {
	return errors.Join(d.readers.Close(), d.releaseWriter(), d.writer.Close())
}
