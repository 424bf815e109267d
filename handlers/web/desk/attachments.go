package desk

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"net/http"
	"time"

	"tasuki/db"
	"tasuki/db/tasks"
	"tasuki/handlers/respond"
	"tasuki/views/link"
)

// leftOut are the refusals of files that are too large. One such does not hold up the rest of an upload.
type leftOut []error

// take keeps such a refusal, and gives back any other error.
func (l *leftOut) take(err error) error {
	if !errors.Is(err, db.ErrTooLarge) {
		return err
	}
	*l = append(*l, err)
	return nil
}

// maxRefusals is how many characters of them fit into the cookie that carries a toast.
const maxRefusals = 500

// refusal names the files, or is nil if there are none.
func (l leftOut) refusal(x *respond.Exchange) error {
	if len(l) == 0 {
		return nil
	}
	reasons, _ := x.Explain(errors.Join(l...))
	return db.TooLarge("error.files_refused", db.Clip(reasons, maxRefusals))
}

// Attach adds an upload's files to a task.
func (h *Tasks) Attach(x *respond.Exchange) error {
	if err := attachAll(x, h.Tasks, false); err != nil {
		return err
	}
	return h.show(x, taskID(x))
}

// attachAll streams an upload's files onto a task. A file that is too large is named, and the others are attached.
func attachAll(x *respond.Exchange, store *tasks.Store, handouts bool) error {
	files := 0
	var tooLarge leftOut
	err := x.Parts(func(part respond.Part) error {
		if part.FileName() == "" {
			return nil
		}
		files++
		file, content := sniff(part.FileName(), part)
		file.Handout = handouts
		return tooLarge.take(db.UnlessRepeated(store.Attach(x.Context(), x.By, taskID(x), file, content)))
	})
	if err := cmp.Or(err, tooLarge.refusal(x)); err != nil {
		return err
	}
	if files == 0 {
		return respond.ErrNoFile
	}
	return nil
}

// sniff takes a file's type from its bytes, never from what the sender claims.
func sniff(name string, file io.Reader) (tasks.Attachment, io.Reader) {
	content := bufio.NewReader(file)
	start, _ := content.Peek(512) // a failure shows again when the rest is read
	return tasks.Attachment{Name: name, MediaType: http.DetectContentType(start)}, content
}

// Attachment serves a file. Only plain pictures are shown; anything that could carry a script is a download.
func (h *Tasks) Attachment(x *respond.Exchange) error {
	attachment, file, err := h.Tasks.Open(x.Context(), x.By, respond.ID[db.AttachmentID](x, "id"))
	if err != nil {
		return err
	}
	defer file.Close()
	if attachment.IsImage() {
		x.Inline(attachment.Name, attachment.MediaType)
	} else {
		x.Download(attachment.Name, "application/octet-stream")
	}
	header := x.W.Header()
	header.Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; sandbox")
	header.Set("Cache-Control", "private, no-cache") // the browser may keep it, but must ask again each time
	header.Set("ETag", `"`+attachment.File+`"`)
	http.ServeContent(x.W, x.R, "", time.Time{}, file)
	return nil
}

// Detach makes the handler that takes a file off a task, or the one that puts it back.
func (h *Tasks) Detach(removed bool) respond.Handler {
	return func(x *respond.Exchange) error {
		id := respond.ID[db.AttachmentID](x, "attachment")
		if err := h.Tasks.SetRemoved(x.Context(), x.By, taskID(x), id, removed); err != nil {
			return err
		}
		if removed {
			x.Tell("file.removed")
			x.Toast.Undo = link.Task(taskID(x)) + link.Attachment(id) + "/restore"
		}
		return h.show(x, taskID(x))
	}
}
