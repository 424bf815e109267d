package main

import (
	"bytes"
	"os"
	"strings"
	"time"

	"tasuki/db/demo"
)

// A command is one run of the binary, on the office's data unless its line says otherwise.
type command struct {
	line, want    string // want is in what it prints
	before, after preparation
	target
}

func commands() []command {
	const tasks = " --dept $home --as $login"
	const allow = "source --allow-net=" + loopback
	sheet := target{limit: sheetLimit, wall: true, grows: true}
	return []command{
		{line: "version", want: "tasuki"},
		{line: "demo --data $folder/$unique", want: demo.Password},
		{line: "dept add D$unique $unique"},
		{line: "dept export $folder/$unique.xlsx"},
		{line: "dept import $folder/departments.csv"},
		{line: "user add u$unique --name $unique --dept $other --password-stdin"},
		{line: "user password $colleagueLogin --password-stdin"},
		{line: "user export $folder/$unique.xlsx"}, {line: "user import $folder/people.csv"},
		{line: "import $folder/tasks.xlsx" + tasks, after: imported, target: sheet},
		{line: "import $folder/tasks.csv" + tasks, after: imported, target: sheet},
		{line: "export $folder/$unique.xlsx" + tasks, target: sheet},
		{line: "export $folder/$unique.csv" + tasks, target: sheet},
		{line: "source list", want: "news1.example"},
		{line: "source import $folder/sources.opml", before: newOPML, want: "10"},
		{line: allow + " add $feeds/20/$unique"}, {line: allow + " preview $feeds/100/$unique", want: "$unique-99"},
		{line: allow + " fetch", before: newFeeds, after: fetched, target: target{limit: 500 * time.Millisecond}},
		{line: "check", target: target{grows: true}},
		{line: "backup $folder/backup.zip", target: target{grows: true}},
		{
			line:   "restore $folder/backup.zip --data $folder/restored",
			before: backedUp, after: removeRestored, target: target{grows: true},
		},
	}
}

func backedUp(o *office, _ values) {
	if _, err := os.Stat(o.path("backup.zip")); err != nil {
		must(o.Binary.Run(o.data(), "", "backup", o.path("backup.zip")))
	}
}

func removeRestored(o *office, _ values) {
	must(os.Stat(o.path("restored/tasuki.db")))
	check(os.RemoveAll(o.path("restored")))
}

func (o *office) measureCommands() {
	for _, c := range commands() {
		o.record("command: "+c.line, func(r *result) {
			own := o.arrange(c.before)
			r.target = c.target
			output := o.run(c.line, own, r)
			expect(strings.Contains(output, o.expand(c.want, own)), "it printed %q", output)
			o.arrange(c.after)
		})
	}
}

func (o *office) run(line string, own values, r *result) string {
	args := strings.Fields(line)
	for i := range args {
		args[i] = o.expand(args[i], own)
	}
	var output bytes.Buffer
	running := o.Binary.Command(o.data(), args...)
	running.Stdin, running.Stdout, running.Stderr = strings.NewReader(demo.Password+"\n"), &output, &output
	ended := make(chan error)
	start := time.Now()
	check(running.Start())
	child := process(running.Process.Pid)
	go func() { ended <- running.Wait() }()
	// The peak is watched for, because the one that the kernel reports at the end starts from this process's own.
	tick := time.Tick(2 * time.Millisecond)
	for {
		select {
		case <-tick:
			r.mebibytes = max(r.mebibytes, child.mebibytes(peakResident))
		case err := <-ended:
			r.p50 = time.Since(start)
			r.cpu = running.ProcessState.UserTime() + running.ProcessState.SystemTime()
			expect(err == nil, "%v: %s", err, &output)
			return output.String()
		}
	}
}
