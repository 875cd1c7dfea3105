package room

import (
	"context"
	"encoding/json"
	"slices"

	"marginalia/models"
	"marginalia/models/lists"
	"marginalia/models/notebook"
)

// ErrNoCell refuses a message about a cell that the room does not have.
var ErrNoCell = refuse("This cell is not in the teacher’s notebook.")

// Book is a room's notebook.
type Book struct {
	Stamp Stamp `json:"stamp"`
	// Notebook is the teacher's, whole.
	Notebook *notebook.Notebook `json:"notebook"`
	// Handout is the same without the teacher's work on the tasks. It still holds the questions' answers.
	Handout *notebook.Notebook `json:"handout"`
	// Edited has the items of each cell whose choices or tasks have changed since the room was started.
	Edited map[string]Items `json:"edited,omitempty"`
	// Revision rises with each change.
	Revision uint64 `json:"-"`
}

// UnmarshalJSON reads the notebooks as any file is read, so that those stored in an older format are migrated.
func (b *Book) UnmarshalJSON(text []byte) (err error) {
	var stored struct {
		Stamp             Stamp
		Notebook, Handout json.RawMessage
		Edited            map[string]Items
	}
	if err := json.Unmarshal(text, &stored); err != nil {
		return err
	}
	*b = Book{Stamp: stored.Stamp, Edited: stored.Edited}
	if b.Notebook, err = notebook.Decode(stored.Notebook); err != nil {
		return err
	}
	b.Handout, err = notebook.Decode(stored.Handout)
	return err
}

func (b Book) check() error {
	for _, n := range []*notebook.Notebook{b.Notebook, b.Handout} {
		if text, err := encode(n); err != nil {
			return err
		} else if len(text) > MaxNotebookBytes {
			return ErrLargeNotebook
		}
	}
	return b.Stamp.check()
}

// ErrLargeNotebook refuses a notebook past MaxNotebookBytes.
var ErrLargeNotebook = models.Errorf(models.CodeTooLarge,
	"A class’s notebook goes to every phone, and can be at most %d KB. Use fewer points.", MaxNotebookBytes/1000)

// Cell returns one of the teacher's cells.
func (b Book) Cell(id string) (notebook.Cell, bool) {
	if b.Notebook == nil {
		return notebook.Cell{}, false
	}
	return lists.Find(b.Notebook.Cells, func(cell notebook.Cell) bool { return cell.ID == id })
}

// Book returns the notebook as the teacher last published it.
func (r *Room) Book() Book { return read(r, &r.book) }

// Publish replaces the notebook.
func (r *Room) Publish(ctx context.Context, book Book) error {
	if err := book.check(); err != nil {
		return err
	}
	if r.Decisions().Ended {
		return errEnded
	}
	if err := r.hideNewActivities(ctx, book); err != nil {
		return err
	}
	return update(ctx, r, subject(r.Code, kindBook), func(old Book) (Book, error) {
		if old.Notebook == nil {
			return book, nil
		} else if book.Stamp.repeats(old.Stamp) {
			return old, nil
		}
		book.Edited = r.followEdits(old, book)
		return book, r.keepDeleted(ctx, old, book)
	})
}

// followEdits carries the items of each cell over to the next notebook.
func (r *Room) followEdits(old, next Book) map[string]Items {
	edited := map[string]Items{}
	for id, items := range old.Edited {
		if _, found := old.Cell(id); found || r.Worked(id) > 0 {
			edited[id] = items
		}
	}
	for _, cell := range slices.Concat(old.Notebook.Cells, next.Notebook.Cells) {
		before, known := old.Cell(cell.ID)
		after, _ := next.Cell(cell.ID)
		if (known || old.Edited[cell.ID] != nil) && !slices.Equal(wordings(before), wordings(after)) {
			edited[cell.ID] = old.Items(cell.ID).after(wordings(before), wordings(after))
		}
	}
	return edited
}

// keepDeleted stores what the results need of each answered cell that the next notebook lacks.
func (r *Room) keepDeleted(ctx context.Context, old, next Book) error {
	for _, cell := range old.Notebook.Cells {
		if _, stays := next.Cell(cell.ID); stays || r.Worked(cell.ID) == 0 {
			continue
		}
		keep := func(description) (description, error) { return old.describe(cell), nil }
		if err := update(ctx, r, subject(r.Code, kindDeleted, cell.ID), keep); err != nil {
			return err
		}
	}
	return nil
}

// hideNewActivities keeps what was shown or revealed for one activity from giving away the cell's next.
func (r *Room) hideNewActivities(ctx context.Context, book Book) error {
	old := r.Book()
	if book.Stamp.repeats(old.Stamp) {
		return nil
	}
	return update(ctx, r, subject(r.Code, kindDecisions), func(next Decisions) (Decisions, error) {
		for id, decided := range next.Cells {
			before, _ := old.Cell(id)
			if after, _ := book.Cell(id); after.Activity != "" && after.Activity != before.Activity {
				decided.Shown, decided.TasksShown, decided.Revealed = false, false, false
				next.Cells[id] = decided
			}
		}
		return next, nil
	})
}

// Draft is a cell in the middle of the teacher's drag. It is passed on and never stored: the next Publish ends it.
type Draft struct {
	Cell notebook.Cell `json:"cell"`
	Data notebook.Sets `json:"data"`
	// After is the revision of the notebook that the drag began from.
	After uint64 `json:"after"`
}

// Drag passes a draft to every server that follows the room.
func (r *Room) Drag(draft Draft) error {
	draft.After = r.Book().Revision
	return r.broadcast(draft)
}

// broadcast passes a message to takeUnstored on every server that follows the room.
func (r *Room) broadcast(message any) error {
	value, err := encode(message)
	if err != nil {
		return err
	} else if len(value) > MaxNotebookBytes {
		return ErrLargeNotebook
	}
	return r.rooms.explain(r.rooms.storage.SendUnstored(r.ctx, r.Code, value))
}

// Draft returns the drag under way, or nil.
func (r *Room) Draft() *Draft { return read(r, &r.draft) }
