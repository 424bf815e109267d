version: "2"

run:
  build-tags: [stress]

linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, forbidigo, gocritic, lll, nilerr, revive, unconvert, unparam]
  settings:
    errcheck:
      exclude-functions: # closing what was only read, and clearing up after an outcome is known
        - (io.Closer).Close
        - (io.ReadCloser).Close
        - (io/fs.File).Close
        - (*os.File).Close
        - (*database/sql.Conn).Close
        - (*github.com/jmoiron/sqlx.Conn).Close
        - (*github.com/klauspost/compress/zip.ReadCloser).Close
        - (*github.com/schollz/progressbar/v3.ProgressBar).Clear
        - (net.Listener).Close
        - (*tasuki/db.DB).Close
        - (*tasuki/db/stores.Stores).Close
        - os.Remove
        - os.RemoveAll
    lll:
      line-length: 120
      tab-width: 1
    gocritic:
      disabled-checks: [appendAssign]
    staticcheck:
      dot-import-whitelist: [tasuki/db/dbtest]
    forbidigo: # pages and the API are handed stores, not the database
      analyze-types: true
      forbid:
        - pattern: ^db\.(DB|Conn|Tx|Open|Connect|One|Optional|All|Into)$
          msg: no SQL outside db
        - pattern: ^(org\.Store\.(Write|Administer)|tasks\.Write|stores\.OpenDB)$
          msg: no transactions outside db
    depguard: # cmd → handlers → views → db/<subject> → db, in tests too
      rules:
        handlers:
          files: ["**/handlers/**"]
          deny:
            - { pkg: tasuki/cmd, desc: imports run downward }
        views:
          files: ["**/views/**"]
          deny:
            - { pkg: tasuki/cmd, desc: imports run downward }
            - { pkg: tasuki/handlers, desc: imports run downward }
        db:
          files: ["**/db/**"]
          deny:
            - { pkg: tasuki/cmd, desc: db knows nothing of the outside }
            - { pkg: tasuki/handlers, desc: db knows nothing of the outside }
            - { pkg: tasuki/views, desc: db knows nothing of the outside }
            - { pkg: net/http, desc: db knows nothing of the outside }
            - { pkg: github.com/a-h/templ, desc: db knows nothing of the outside }
        sql:
          files: ["**/handlers/**", "**/views/**", "**/cmd/tasuki/**", "!$test"]
          deny:
            - { pkg: database/sql, desc: no SQL outside db }
            - { pkg: github.com/jmoiron/sqlx, desc: no SQL outside db }
        outbound:
          files: ["**/handlers/outbound/**"]
          deny:
            - { pkg: tasuki/handlers/jobs, desc: clients are called and never call }
            - { pkg: tasuki/handlers/web, desc: clients are called and never call }
            - { pkg: tasuki/handlers/api, desc: clients are called and never call }
        # Among subjects, each rule names one step and all that stands below it. Tests reach the whole office
        # through db/dbtest.
        below-org:
          files: ["**/db/*.go", "**/db/{figure,fold,sortkey,workday,access}/**"]
          deny:
            - { pkg: tasuki/db/org, desc: a higher subject }
        below-activity:
          files: ["**/db/*.go", "**/db/{figure,fold,sortkey,workday,access,org}/**"]
          deny:
            - { pkg: tasuki/db/activity, desc: a higher subject }
            - { pkg: tasuki/db/forms, desc: a higher subject }
            - { pkg: tasuki/db/news, desc: a higher subject }
        below-tasks:
          files: ["**/db/*.go", "**/db/{figure,fold,sortkey,workday,ledger,access,org,activity,forms,news}/**"]
          deny:
            - { pkg: tasuki/db/tasks, desc: a higher subject }
        below-routines:
          files: ["**/db/*.go", "**/db/{figure,fold,sortkey,workday,ledger,access,org,activity,forms,news,tasks}/**"]
          deny:
            - { pkg: tasuki/db/routines, desc: a higher subject }
            - { pkg: tasuki/db/imports, desc: a higher subject }
            - { pkg: tasuki/db/lists, desc: a higher subject }
            - { pkg: tasuki/db/backup, desc: a higher subject }
        below-handover:
          files: ["**/db/*.go", "**/db/{figure,fold,sortkey,workday,ledger,access,org,activity,forms,news,tasks,routines,imports,lists,backup}/**"]
          deny:
            - { pkg: tasuki/db/handover, desc: a higher subject }
            - { pkg: tasuki/db/search, desc: a higher subject }
            - { pkg: tasuki/db/reports, desc: a higher subject }
        below-stores:
          files: ["**/db/*.go", "**/db/{figure,fold,sortkey,workday,ledger,access,org,activity,forms,news,tasks,routines,imports,lists,backup,handover,search,reports}/**"]
          deny:
            - { pkg: tasuki/db/stores, desc: a higher subject }
            - { pkg: tasuki/db/demo, desc: a higher subject }
  exclusions:
    rules:
      - { path: _test\.go, linters: [revive], text: dot-imports } # the test office's names
      - { path-except: ^(handlers|views)/, linters: [forbidigo] }
      - { path: _test\.go, linters: [forbidigo] }

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
